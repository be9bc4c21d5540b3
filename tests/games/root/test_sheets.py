"""Equipment, NPC blocks and playbooks."""

from tests.games.root.tables import TRIO, root


def test_value_follows_the_build_unless_it_is_given():
    root(
        TRIO,
        """
        add item ash.axe boxes=3 range=intimate,close tags=cleave,sharp flaws=slow
        expect ash.axe.value 5
        set ash.axe.value 0
        expect ash.axe.value 0
        gain ash.axe.tags ornate
        expect ash.axe.value 1
        """,
    )


def test_the_load_maximum_holds_however_the_load_grows():
    root(
        TRIO,
        """
        add item ash.chest load=8
        refused set ash.chest.load 9
        set ash.skills improvise-a-weapon
        refused roll ash improvise 6 6 name=plank
        add item ash.urn --force
        expect ash.load 9
        set ash.chest.load 7
        """,
    )


def test_a_group_shrinks_with_its_count_and_keeps_its_own_numbers():
    root(
        TRIO,
        """
        add npc mob block=soldier count=11 morale.max=9
        mark mob injury 6
        clear mob count 2
        expect mob.injury.max 4
        expect mob.injury 4
        expect mob.morale.max 7
        expect mob.deals.injury 2
        """,
    )


def test_an_empty_track_stays_empty_by_the_switch():
    root(
        TRIO,
        """
        set rules.mob-empty-tracks no
        add npc mob count=5
        expect mob.wear.max 0
        expect mob.injury.max 3
        """,
    )


def test_wear_past_the_end_ruins_an_npcs_gear_and_no_more():
    root(
        TRIO,
        """
        mark grub wear 3
        expect grub.state ok
        refused harm grub 1 absorb=grub
        """,
    )


def test_the_dead_are_not_made_helpless():
    root(
        TRIO,
        """
        harm ash 5
        mark ash exhaustion 5
        expect ash.state dead
        """,
    )


def test_playbook_moves_change_the_sheet_when_gained_or_lost():
    root(
        TRIO,
        """
        add pc dot playbook=raider moves=brute,hardy,anything injury=5
        expect dot.might 3
        expect dot.injury.max 5
        clear dot.moves hardy
        expect dot.injury.max 4
        gain dot.borrowed favored
        expect dot.luck 1
        """,
    )


def test_bookkeeping_is_never_in_the_way_of_a_prefix():
    root(TRIO, "add item ash.sword\nadd item ash.urn\nmark ash.sw wear\nset ash.u.wear 1\nexpect ash.sword.wear 1")
