from tests.games.fantasypunk.table import play, refusal


def test_each_helper_adds_one_die_which_ends_in_the_party_pool():
    play("""
        refused roll ash kind 5 5 help=ash
        refused roll ash kind 5 5 5 help=bryn,bryn
        roll ash kind 1 5 5 help=bryn,gm
        expect last.outcome solid
        expect bryn.dice 3
        expect gm.dice 3
        expect party.dice 2
    """)


def test_help_after_the_roll_changes_what_is_owed():
    play("""
        roll ash kind 6
        roll bryn offer-help 2 on=ash
        expect last.outcome messy
        expect ash.owes shortcoming
        roll cyra offer-help 6
        expect last.outcome critical
        expect ash.owes insight
    """)


def test_help_after_the_roll_is_one_die_from_each_ally_and_never_your_own():
    play("""
        refused roll bryn offer-help 6 on=ash
        roll ash kind 1 1 help=cyra
        refused roll ash offer-help 6 on=ash
        refused roll cyra offer-help 6 on=ash
        roll bryn offer-help 1 on=ash
        refused roll bryn offer-help 6 on=ash
    """)


def test_help_finds_the_latest_chance_past_other_rolls_or_the_one_it_names():
    play("""
        roll ash brave 1 4 label=first
        roll ash brave 1 3 label=second
        roll ash take-a-shortcoming 3
        roll bryn offer-help 6 on=ash
        expect @second.total 9
        roll bryn offer-help 6 after=@first
        expect @first.total 10
    """)


def test_help_neither_replaces_the_burden_die_nor_touches_the_helpers_burdens():
    play("""
        roll ash kind 5 2 with=lantern
        roll bryn offer-help 6 on=ash
        expect last.total 11
        expect ash.lantern.cracked yes
        expect bryn.cracks 0
        expect bryn.flute.weight 0
    """)


def test_help_needs_the_faces_of_the_roll():
    assert "Give its faces" in refusal(play("roll ash brave total=5"), "roll bryn offer-help 6 on=ash")


def test_a_burden_pays_for_interference_by_choice_and_then_no_die_moves():
    play("""
        use ash get-in-the-way on=bryn pick=yes with=oath
        expect ash.oath.weight 2
        use ash get-in-the-way on=bryn pick=no with=flute
        expect bryn.flute.weight 1
        use ash get-in-the-way on=bryn pick=no with=oath
        expect bryn.oath.weight 3
        expect ash.oath.weight 2
        expect all.dice 4
        expect party.dice 0
        refused use ash get-in-the-way on=bryn pick=no with=lantern
    """)


def test_whoever_must_pay_with_an_empty_pool_owes_a_burden():
    play("""
        set all.dice 0
        use ash get-in-the-way on=bryn pick=no
        expect bryn.owes burden
        expect ash.owes none
        pick bryn flute
        expect bryn.flute.weight 1
        use ash get-in-the-way on=bryn pick=yes
        pick ash with=lantern
        expect ash.lantern.weight 4
        refused use cyra get-in-the-way on=bryn pick=yes
    """)


def test_giving_no_choice_costs_a_crack_and_no_die():
    play("""
        use ash get-in-the-way on=bryn pick=unasked
        expect ash.owes burden
        pick ash oath
        expect ash.oath.cracked yes
        expect all.dice 4
        refused use ash get-in-the-way on=bryn pick=unasked with=oath
    """)


def test_interference_waits_for_the_answer_and_needs_someone_else():
    play("""
        refused use ash get-in-the-way pick=yes
        refused use ash get-in-the-way on=ash pick=yes
        use ash get-in-the-way on=bryn
        expect ash.owes option
        pick ash no
        expect bryn.dice 3
        expect party.dice 1
    """)


def test_the_gm_pays_a_die_for_their_character_or_only_narrates():
    play("""
        use ash get-in-the-way on=ferryman pick=yes
        expect gm.dice 5
        use ash get-in-the-way on=ferryman pick=no
        use ferryman get-in-the-way on=bryn pick=yes
        expect gm.dice 3
        expect bryn.dice 5
        set gm.dice 0
        use ash get-in-the-way on=ferryman pick=no
        use ferryman get-in-the-way on=bryn pick=unasked
        expect party.dice 1
        expect gm.owes none
        expect ferryman.owes none
    """)


def test_a_group_effort_has_no_critical_and_owes_nothing():
    play("""
        set party.dice 5
        roll party group-effort 6 6 by=ash,bryn
        expect last.outcome solid
        roll party group-effort 1 3 3
        expect last.outcome messy
        expect party.owes none
        expect all.owes none
        expect party.dice 0
        expect party.spent 5
    """)


def test_a_group_effort_takes_two_bearers_and_one_die_each():
    play("""
        set party.dice 9
        refused roll party group-effort 6 by=ash
        refused roll party group-effort 6 6
        refused roll all group-effort
    """)


def test_donors_supply_exactly_what_the_party_pool_lacks():
    play("""
        set party.dice 3
        refused roll party group-effort 1 2 3 with=ash.oath
        set party.dice 1
        refused roll party group-effort 1 2 3 with=ash.oath
        roll party group-effort 1 2 3 with=lantern,flute
        expect ash.lantern.weight 4
        expect bryn.flute.weight 1
        expect bryn.dice 3
        expect party.spent 3
    """)


def test_a_donor_needs_a_die_and_a_whole_burden():
    play("""
        set party.dice 2
        set ash.oath.cracked yes
        refused roll party group-effort 1 2 3 with=ash.oath
        set bryn.dice 0
        refused roll party group-effort 1 2 3 with=bryn.flute
    """)


def test_a_burden_that_two_bearers_have_needs_its_owner():
    assert "ash.oath or bryn.oath" in refusal(play(), "roll party group-effort 1 2 3 with=oath")


def test_the_absent_join_no_effort_and_are_given_no_die():
    play("""
        end
        start absent=cyra
        gain party.dice 3
        refused roll party group-effort 1 2 3 by=ash,bryn,cyra
        refused use ash get-in-the-way on=cyra pick=yes
        use ash get-in-the-way on=ferryman pick=yes
        expect gm.dice 4
    """)
