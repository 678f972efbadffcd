"""Letting time pass, and keeping the calendar."""
