"""The real bot under a simulated Discord, played in a browser or a terminal, on a throwaway database."""
