"""What happened in a rule, as data with no sentences in it. `rules.wording` puts it into words."""
