"""The speed targets, as ratios measured in one run. docs/speed.md has the method and the figures."""
