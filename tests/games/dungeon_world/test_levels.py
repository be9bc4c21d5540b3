from tests.games.dungeon_world.party import table


def test_a_level_needs_both_a_move_of_the_class_and_a_score():
    table(
        "refused advance ash stat=str; refused advance ash move=merciless; refused advance ash move=smite stat=str",
        "refused advance ash move=merciless,iron-hide stat=str; refused advance ash move=elf-fighter stat=str",
        "advance ash move=merciless stat=str; expect ash.xp 0",
        ash="class=fighter xp=8",
    )


def test_a_replacement_needs_the_old_move_which_never_comes_back():
    table(
        "refused advance ash move=steel-hide stat=str; refused advance ash move=merciless stat=str",
        ash="class=fighter level=6 xp=13 moves=bloodthirsty",
    )


def test_a_required_move_is_kept():
    table(
        "advance ash move=evil-eye stat=str; expect ash.moves evil-eye,seeing-red",
        ash="class=fighter level=5 xp=12 moves=seeing-red",
    )


def test_multiclass_chooses_as_one_level_lower():
    take = "advance ash move=multiclass-dabbler-bard,{} stat=str"
    table(f"refused {take.format('iron-hide')}; refused {take.format('bamboozle')}", ash="class=bard xp=8")
    table(f"{take.format('iron-hide')}; expect ash.armor 1", ash="class=bard level=2 xp=9")
    table(f"refused {take.format('evasion')}", ash="class=bard level=5 xp=12")
    table(take.format("evasion"), ash="class=bard level=6 xp=13")


def test_the_bards_multiclass_chain_is_enforced():
    table("refused advance ash move=multiclass-initiate-bard,backstab stat=str", ash="class=bard level=3 xp=10")


def test_a_borrowed_commune_counts_levels_from_the_borrowing():
    table(
        "advance ash move=multiclass-dabbler-bard,commune stat=wis; expect ash.cleric-level 1; roll ash cast 5 5",
        ash="class=bard level=4 xp=11",
    )


def test_a_special_trick_works_only_with_the_companion():
    table(
        "advance ash move=special-trick,merciless stat=str; roll ash damage 1; roll ash damage 1 4 when=companion",
        "undo 3; advance ash move=special-trick,backstab stat=str; refused roll ash backstab 1 1",
        ash="class=ranger level=5 xp=12",
    )


def test_a_special_trick_is_recognized_on_a_character_who_is_added_with_it():
    table("roll ash damage 1; roll ash damage 1 4 when=companion", ash="class=ranger moves=special-trick,merciless")


def test_the_cleric_level_goes_with_the_prayers():
    table("clear ash moves divine-favor; expect ash.cleric-level 0", ash="moves=divine-favor")


def test_unnatural_ally_changes_the_companion_for_as_long_as_it_is_owned():
    table(
        "add companion ash.fang ferocity=2 instinct=1; advance ash move=unnatural-ally stat=str",
        "expect ash.fang.ferocity 4; expect ash.fang.ferocity.max 4; expect ash.fang.instinct 2",
        "clear ash moves unnatural-ally; expect ash.fang.ferocity 2; expect ash.fang.ferocity.max 2",
        "expect ash.fang.instinct 1",
        ash="class=ranger level=5 xp=12",
    )


def test_the_list_holds_advanced_moves_only():
    table("expect ash.moves merciless", ash="class=fighter moves=parley,armored-fighter,merciless")


def test_there_is_no_level_eleven():
    hero = "class=fighter level=10 xp=17 moves=merciless,iron-hide"
    table(
        "refused advance ash move=heirloom stat=str; advance ash instead=retire; gain all xp; expect ash.xp 0", ash=hero
    )
    table("advance ash instead=apprentice; roll ash dex 1 1; fulfil party victory; end; expect ash.xp 0", ash=hero)
    table(
        "advance ash class=thief move=merciless; expect ash.moves merciless; expect ash.hp.max 20",
        "roll ash tricks 5 5; refused roll ash bend 5 5",
        ash=hero,
    )
    table("refused advance ash instead=retire", ash="xp=8")
