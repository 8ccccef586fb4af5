"""What every highlights system shares, and all of them by name. There is no Django in here."""
