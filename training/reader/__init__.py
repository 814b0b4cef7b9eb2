"""Trains the reader: a small encoder that reads a message beside a tool."""
