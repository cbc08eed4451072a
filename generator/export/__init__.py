"""Turns pages and faces into files: PDF, pictures, cut files and virtual tables."""
