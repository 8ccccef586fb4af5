"""An example project for newcomers: invented papers and simulated ratings."""
