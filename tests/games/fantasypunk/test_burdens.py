import pytest

from tests.games.fantasypunk.table import FALLING_APART, play

RELEASED = """
    remove ash.oath
    set ash.lantern.cracked yes
    use ash let-go with=lantern
"""


def test_a_new_burden_starts_at_the_switch_or_its_permanent_part():
    play("""
        add burden cyra.map
        expect cyra.map.weight 0
        set rules.starting-weight 1
        add burden cyra.debt
        expect cyra.debt.weight 1
        add burden cyra.scar permanent=2
        expect cyra.scar.weight 2
    """)


def test_weight_has_no_cap_never_cracks_by_itself_and_stays_over_the_permanent_part():
    play("""
        mark ash.lantern.weight 20
        expect ash.lantern.cracked no
        set ash.lantern.permanent 2
        clear ash.lantern.weight all
        expect ash.lantern.weight 2
    """)


@pytest.mark.parametrize(
    ("weight", "face", "after", "cracked"), [(3, 2, 3, "yes"), (3, 3, 4, "no"), (6, 6, 7, "no"), (7, 6, 7, "yes")]
)
def test_a_burden_die_under_the_weight_cracks_and_any_other_heightens(weight, face, after, cracked):
    play(f"""
        set ash.lantern.weight {weight}
        roll ash brave 6 6 {face} with=lantern
        expect ash.lantern.weight {after}
        expect ash.lantern.cracked {cracked}
    """)


def test_only_your_own_whole_burden_can_be_relied_on_or_pay():
    play("""
        set ash.oath.cracked yes
        refused roll ash kind 5 5 with=oath
        refused roll ash kind 5 5 with=bryn.flute
        refused use ash push-back with=oath
        refused use ash push-back with=bryn.flute
        refused use cyra push-back
    """)


def test_pushing_back_without_naming_a_burden_owes_one():
    play("use ash push-back", "expect ash.owes burden", "pick ash lantern", "expect ash.lantern.weight 4")


def test_the_gm_adds_weight_to_each_burden_named_or_owes_the_name():
    play("""
        use gm add-weight on=ash.oath,flute
        expect ash.oath.weight 2
        expect bryn.flute.weight 1
        use gm add-weight on=bryn
        expect gm.owes burden
        pick gm bryn.oath
        expect bryn.oath.weight 3
    """)


def test_a_rest_can_be_limited_to_some_of_its_benefits():
    play("""
        set ash dice=1 oath.cracked=yes
        set party.dice 9
        use ash small-rest pick=refill
        expect ash.dice 4
        expect party.dice 6
        expect ash.lantern.weight 3
        refused use ash small-rest pick=lighten with=oath
        use ash small-rest pick=mend
        expect ash.owes burden
        pick ash oath
        expect ash.cracks 0
        expect ash.oath.weight 1
    """)


def test_a_rest_mends_one_crack_and_only_if_it_is_named():
    play(f"""
        {FALLING_APART}
        refused use ash small-rest with=oath,lantern
        use ash small-rest
        expect ash.cracks 2
        expect ash.owes none
        use ash small-rest with=oath
        expect ash.state ok
    """)


def test_a_rest_stands_when_the_crack_it_mended_is_taken_back():
    play("""
        set ash.oath.weight 3
        roll ash brave 5 5 2 with=oath label=leap
        use ash small-rest with=oath
        amend @leap 5 5 4
        expect ash.oath.weight 3
        expect ash.cracks 0
        use ash small-rest with=oath
        expect ash.oath.weight 2
    """)


def test_a_rest_takes_nothing_from_a_pool_over_its_size_and_gives_the_absent_nothing():
    play("""
        end
        start absent=cyra
        set ash.dice 6
        set party.dice 2
        use ash,cyra small-rest
        expect ash.dice 6
        expect cyra.dice 0
        expect party.dice 2
    """)


def test_all_can_rest_at_once_each_mending_their_own():
    play("""
        set ash.oath.cracked yes
        set bryn.flute.cracked yes
        use all small-rest with=ash.oath,bryn.flute
        expect all.cracks 0
        expect bryn.oath.weight 1
    """)


def test_a_bearer_falls_apart_when_every_burden_is_cracked_however_that_came_about():
    play("""
        set ash.oath.cracked yes
        refused use ash hold-on-to-it with=oath pick=flee
        remove ash.lantern
        expect ash.state falling-apart
        add burden ash.hope
        expect ash.state ok
        expect cyra.state ok
    """)


def test_letting_go_without_naming_a_burden_owes_one():
    play(FALLING_APART, "use ash let-go", "pick ash oath", "expect ash.burdens lantern", "expect ash.lantern.weight 2")


def test_holding_on_raises_the_weight_only_if_it_must():
    play(f"""
        {FALLING_APART}
        use ash hold-on-to-it
        expect ash.owes burden,option
        pick ash lash-out
        pick ash lantern
        expect ash.lantern.permanent 1
        expect ash.lantern.weight 3
        expect ash.lantern.cracked no
        expect ash.oath.cracked yes
    """)


@pytest.mark.parametrize("closing", ["end scene", "end"])
def test_one_who_holds_on_and_retires_leaves_when_the_scene_ends(closing):
    play(f"""
        {FALLING_APART}
        use ash hold-on-to-it with=oath pick=retire
        expect ash.state ok
        {closing}
        expect ash.state retired
    """)


def test_letting_go_of_the_last_burden_brings_release():
    play("refused use ash find-release pick=retire", RELEASED, "expect ash.state released")


def test_the_retired_are_neither_dealt_in_nor_asked():
    play(f"""
        {RELEASED}
        use ash find-release
        expect ash.owes option
        pick ash retire
        propose bryn "A wake"
        agree cyra,gm
        settle
        end
        start
        expect ash.dice 0
        expect bryn.dice 3
    """)


def test_an_apprentice_takes_over_the_personal_pool():
    play(f"""
        {RELEASED}
        add pc Kit
        use ash find-release pick=apprentice on=kit
        expect ash.state retired
        expect ash.dice 0
        expect kit.dice 4
    """)


def test_a_new_background_brings_the_bearer_back():
    play(f"""
        {RELEASED}
        use ash find-release pick=new-background background=elder
        expect ash.background elder
        expect ash.state ok
    """)
