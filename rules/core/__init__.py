"""The data that all games share: characters, packs, requests, turn order, and what a game file holds."""
