"""A Shadowrun character, their gear, pools and monitors, a host, and the tables that these are read with."""
