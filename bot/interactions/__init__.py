"""Where commands, buttons, forms and autocomplete come in from Discord."""
