"""Packages for Android and Windows, and the check of an installation. docs/installing.md has the commands."""
