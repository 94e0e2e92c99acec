"""The full-screen app.

One Line API widget shows rows of text, and repaints only those that changed. One key handler passes each
key to the mode on top of a stack, so focus never moves and no key is lost. `draw` turns state into rows,
and `modes` turn keys into actions. Only `shell` and `canvas` know Textual.
"""
