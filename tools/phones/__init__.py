"""Headless Chromium in place of a phone, for the tests, the pictures and the benchmark."""
