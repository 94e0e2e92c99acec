"""The GM's screen during a fight: its forms, prompts, command bar, log and help."""
