def shown(form):
    return form.result.modal["components"][0]["component"]["value"]


async def test_an_open_form_applies_only_what_the_player_changed(game):
    await game.do(game.ann, "character set", sheet="Lore 2, Juggling 1")
    form = await game.do(game.ann, "character edit")
    await game.do(game.gm, "character set", character="Erian", sheet="Lore 5, Observe 7")
    await game.do(game.gm, "character equip", character="Erian", item="Knife")
    await game.do(game.gm, "character unequip", character="Erian", item="Medium Revolver")
    await game.do(game.gm, "condition", target="Erian", condition="Pain", value=2)
    await game.restart()
    await game.submit(game.ann, form, shown(form).replace("Shoot 6", "Shoot 8").replace("skill Juggling 1", ""))

    sheet = await game.do(game.ann, "character sheet")
    assert [kept for kept in ("Shoot 8", "Lore 5", "Observe 7", "Knife") if kept not in sheet] == []
    assert [gone for gone in ("Juggling", "Revolver (5)") if gone in sheet] == []
    assert "Pain 2" in await game.do(game.ann, "status")


async def test_a_form_sent_untouched_keeps_the_gms_changes(game):
    form = await game.do(game.ann, "character edit")
    await game.do(game.gm, "character set", character="Erian", sheet="Shoot 4, species Vorox")
    before = game.state()
    assert "unchanged" in await game.submit(game.ann, form, shown(form))
    assert game.state() == before


async def test_after_a_typo_a_button_reopens_the_form_with_what_was_typed(game):
    form = await game.do(game.ann, "character edit")
    typed = shown(form).replace("Shoot 6", "Shoot 88") + "\n*Owes* ```ten``` firebirds"
    refusal = await game.submit(game.ann, form, typed)
    assert refusal.refused
    await game.do(game.gm, "character set", character="Erian", sheet="Observe 7")
    await game.restart()

    again = await game.press(game.ann, refusal, "Reopen")
    assert shown(again) == typed
    assert "Shoot 6 → 8" in await game.submit(game.ann, again, shown(form).replace("Shoot 6", "Shoot 8"))
    assert "Observe 7" in await game.do(game.ann, "character sheet")


async def test_a_refused_speech_is_reopened_too(game):
    form = await game.do(game.ann, "say")
    await game.do(game.gm, "character give", character="Erian", player=game.bob)
    refusal = await game.submit(game.ann, form, "A long speech.")
    assert refusal.refused
    await game.do(game.gm, "character give", character="Erian", player=game.ann)
    assert shown(await game.press(game.ann, refusal, "Reopen")) == "A long speech."
