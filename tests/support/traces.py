"""Looking through all that is stored, for what should have been erased."""

import json


def stored(query):
    """Everything as one text, but for the words of posts and notes, which stay as their writers typed them."""
    parts = []
    for story, *rest in query("SELECT story, actor, actor_name, before, concerns FROM journal"):
        data = json.loads(story)["data"]
        data.pop("note", None)
        if data.get("speech"):
            data["lines"].pop(0)
        parts += [json.dumps(data, ensure_ascii=False), rest]
    for table in ("records", "subjects", "people", "errands", "reminders", "saved_rolls"):
        parts.append(query(f"SELECT * FROM {table}"))
    return str(parts)


def of(words, query):
    """What stands around the first of each of these words that is still stored."""
    everything = stored(query)
    places = {word: everything.find(word) for word in words}
    return [f"{word}: {everything[max(0, at - 200) : at + 200]}" for word, at in places.items() if at >= 0]
