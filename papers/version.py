"""The release's number, which summaries, reports and backups record."""

VERSION = "0.1.0"
