"""Receiving, checking and packing files, whatever they hold."""
