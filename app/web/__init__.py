"""The players' page. Its server is imported only when sharing starts."""
