"""Where the site is kept: the data folder, the two database engines, backups and upgrades."""
