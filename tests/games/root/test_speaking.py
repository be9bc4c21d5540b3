"""Playbook moves and tags as they are said. These lines are model-written."""

import pytest

from tests.games.root.tables import root
from tests.speech.tables import effect_of, effects

TABLE = """
add faction eyrie
add faction denizens
add pc Ash might=2 feats=sneak,hide moves=silent-paws,slip-away,threatening-visage,forager borrowed=hardy
add pc Pip finesse=2 feats=pick-lock,sneak moves=breaking-and-entering,disappear-into-the-dark,rope-a-dope
add pc Wick cunning=2 moves=well-mannered,fealty,always-armed borrowed=plan-of-attack,repair
add pc Sorrel charm=2 moves=sterling-reputation,orator,fast-friends borrowed=danger-mask,trust-in-me
add pc Tam luck=1 moves=take-up-the-call,tall-tales,search-the-records borrowed=cross-country,dismantle coin=5
add item ash.sword boxes=4 range=close tags=sharp,rabbitfolk-steel flaws=slow
add item ash.mail boxes=3 armor=yes tags=arrow-proof
add item sorrel.satchel boxes=3 tags=healers-kit
add item pip.chest
add npc Vole block=lieutenant faction=eyrie
set all exhaustion=1 depletion=2 injury=1
start
"""
MANNERS, PLAN = "roll wick well-mannered 5 5", "roll wick plan-of-attack 5 5\nroll pip luck 3 3"
SWORN = "use wick fealty on=eyrie pick=swear"
LINES = [
    ("", "ash slips away 4 3", "roll ash slip-away 4 3"),
    ("", "ash slips away 5 5 hurt", "roll ash slip-away 5 5 pick=hurt"),
    ("", "ash forages", "use ash forager"),
    ("", "ash uses forager for exhaustion", "use ash forager kind=exhaustion"),
    ("", "ash uses hardy", "use ash hardy"),
    ("", "ash sneaks with silent paws 2 2", "roll ash attempt 2 2 feat=sneak has=silent-paws"),
    ("", "ash hides 2 2 using silent paws", "roll ash attempt 2 2 feat=hide has=silent-paws"),
    ("roll ash attempt 2 2 feat=sneak", "ash uses silent paws", "amend last has=silent-paws"),
    ("roll ash attempt 2 2 feat=sneak", "silent paws", "amend last has=silent-paws"),
    ("", "ash persuades vole with threatening visage 3 3", "roll ash persuade 3 3 on=vole has=threatening-visage"),
    ("", "ash threatening visage on vole 3 3", "roll ash persuade 3 3 on=vole has=threatening-visage"),
    ("", "ash persuades vole with might 3 3", "roll ash persuade 3 3 on=vole stat=might"),
    ("", "ash engages vole 4 4 sharp", "roll ash engage 4 4 on=vole has=sharp"),
    ("", "ash attacks vole with rabbitfolk steel 4 4", "roll ash engage 4 4 on=vole has=rabbitfolk-steel"),
    ("", "ash engages vole 4 4 sharp and rabbitfolk", "roll ash engage 4 4 on=vole has=sharp,rabbitfolk-steel"),
    ("", "ash engages vole 4 4 waiving slow", "roll ash engage 4 4 on=vole waive=slow"),
    ("roll ash engage 4 4 on=vole pick=guard", "ash uses sharp", "amend last has=sharp"),
    ("", "vole hits ash, arrow proof", "harm ash by=vole has=arrow-proof"),
    ("", "ash takes 2 injury arrow-proof", "harm ash 2 has=arrow-proof"),
    ("harm ash 2", "ash uses arrow proof", "amend last has=arrow-proof"),
    ("", "pip picks the lock with breaking and entering", "use pip attempt feat=pick-lock has=breaking-and-entering"),
    ("", "pip picks the lock on the chest 4 4", "roll pip attempt 4 4 feat=pick-lock"),
    ("", "pip disappears into the dark", "use pip disappear-into-the-dark"),
    ("", "pip rope a dope vole 4 4 tire", "roll pip rope-a-dope 4 4 on=vole pick=tire"),
    ("roll pip rope-a-dope 4 4 on=vole", "pip tires vole", "pick pip tire"),
    ("", "wick is well mannered 5 4", "roll wick well-mannered 5 4"),
    (MANNERS, "wick spends hold to flatter vole", "spend wick hold well-mannered pick=flatter on=vole"),
    (MANNERS, "wick spends 1 hold to call out vole", "spend wick hold well-mannered pick=call-out on=vole"),
    (MANNERS, "wick spends a hold, cover", "spend wick hold well-mannered pick=cover"),
    (PLAN, "wick spends hold to assist pip", "spend wick hold plan-of-attack pick=assist on=pip"),
    ("", "wick swears fealty to the eyrie", "use wick fealty on=eyrie pick=swear"),
    (SWORN, "wick breaks his oath", "use wick fealty pick=break"),
    (SWORN, "wick keeps the oath", "use wick fealty pick=keep"),
    ("mark ash.sword.wear 2", "wick repairs ash's sword", "use wick repair with=ash.sword"),
    ("mark ash.sword.wear 2", "wick repairs ash's sword 2", "use wick repair with=ash.sword amount=2"),
    ("", "sorrel orator 5 5 measured and steadfast", "roll sorrel orator 5 5 pick=measured,steadfast"),
    ("", "sorrel makes fast friends with vole 4 3", "roll sorrel fast-friends 4 3 on=vole"),
    ("", "sorrel dons the mask", "use sorrel danger-mask pick=don"),
    ("use sorrel danger-mask pick=don", "sorrel doffs the mask", "use sorrel danger-mask pick=doff"),
    ("", "sorrel uses the healer's kit on ash", "use sorrel healers-kit on=ash"),
    ("", "sorrel healers kit on ash injury", "use sorrel healers-kit on=ash kind=injury"),
    ("", "sorrel +1 eyrie prestige with sterling reputation", "mark sorrel eyrie prestige has=sterling-reputation"),
    ("", "sorrel trust in me 4 4 on vole", "roll sorrel trust-in-me 4 4 on=vole"),
    ("", "tam tells tall tales 4 4", "roll tam tall-tales 4 4"),
    ("roll tam tall-tales 4 4", "pip persuades vole 3 3 tall tales", "roll pip persuade 3 3 on=vole has=tall-tales"),
    ("", "tam searches the records 5 5", "roll tam search-the-records 5 5"),
    ("", "tam dismantles the cart", "use tam dismantle"),
    ("", "tam takes up the call, just denizens, enemy eyrie, paladin",
     "use tam take-up-the-call just=denizens enemy=eyrie role=paladin"),
    ("", "tam marks 5 exhaustion with cross country", "mark tam exhaustion 5 has=cross-country"),
    ("", "pip learns small hands", "gain pip moves small-hands"),
    # What meant something before these moves had names still does.
    ("", "sorrel trusts 4 3", "roll sorrel trust-fate 4 3"),
    ("", "sorrel trusts fate 4 3", "roll sorrel trust-fate 4 3"),
    ("", "tam searches for ruins 4 3", "roll tam search-for-ruins 4 3"),
    ("", "tam searches 4 3", "roll tam search-for-ruins 4 3"),
    ("", "wick attacks vole 4 3", "roll wick engage 4 3 on=vole"),
    ("", "pip breaks the door 4 3", "roll pip wreck 4 3"),
    ("", "pip persuades the masked diplomat 4 3", "roll pip persuade 4 3"),
    ("", "pip persuades the guardian 4 3", "roll pip persuade 4 3"),
    ("", "ash wrecks the gate with a sharp kick 4 3", "roll ash wreck 4 3"),
    ("", "ash engages vole with the sharp sword 4 4", "roll ash engage 4 4 on=vole with=sword"),
]  # fmt: skip


@pytest.mark.parametrize(("after", "typed", "means"), LINES, ids=[line[1] for line in LINES])
def test_a_line_has_its_one_reading(after, typed, means):
    campaign = root(TABLE, after)
    assert effects(campaign, typed) == [effect_of(campaign, means)]
