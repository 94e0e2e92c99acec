"""The full-screen app.

One key handler in `shell` passes each key to the mode on top of a stack, so focus never moves and no key is
lost. `layout` hands what the modes have to show to the `widgets`, which `firefight.tcss` arranges. Each widget
draws its own rows, and repaints only those that changed.
"""
