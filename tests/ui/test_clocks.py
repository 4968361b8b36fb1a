import gc
import wave
import weakref

import pytest
from kivy.core.window import Window
from PIL import ImageChops, ImageStat

from companion.match.clock import ClockKind, TimeControl
from companion.match.events import Ending
from companion.ui.speaker import Speaker, Tune
from companion.ui.widgets.choices import Stepper
from companion.ui.widgets.field import Field
from companion.ui.widgets.scoreboard import PlayerCard
from tools.screens.moves import play


@pytest.fixture
def clock(finger):
    """Fifteen minutes each."""
    finger.tap("Clock only", "Start", "Go!")
    return finger


def shown(finger):
    return [card.time for card in finger.all(PlayerCard)]


def step(finger, title, *signs):
    for sign in signs:
        stepper = next(stepper for stepper in finger.all(Stepper) if stepper.title == title)
        finger.press(finger.button(sign, within=stepper))


def test_one_touch_that_arrives_twice_ends_one_turn(clock):
    button = clock.button("End turn")
    clock.press(button)
    clock.stroke([button.center], takes=0.05)
    assert len(clock.page.match.entries) == 1


def test_players_hit_their_own_clock(clock):
    first, second = clock.all(PlayerCard)
    clock.press(second)
    assert clock.page.match.player == 0
    clock.press(first)
    assert clock.page.match.player == 1


def test_undo_restores_the_time(clock):
    clock.wait(29.5)
    clock.tap("End turn")
    clock.wait(45)
    assert shown(clock) == ["14:30", "14:15"]
    clock.tap("Undo")
    assert shown(clock) == ["14:30", "15:00"]


def test_pausing_and_adding_time(clock):
    clock.tap("Pause")
    clock.wait(30)
    clock.tap("More", "Add time", "+1:00")
    assert shown(clock) == ["16:00", "15:00"]
    clock.tap("The clocks are paused. Resume")
    clock.wait(10)
    assert shown(clock) == ["15:50", "15:00"]


def test_the_screen_stays_awake_at_the_table_only(clock):
    assert not Window.allow_screensaver
    clock.tap("Home")
    assert Window.allow_screensaver


def test_a_suspend_pauses_the_clocks_and_costs_no_time(clock):
    clock.wait(10)
    clock.seconds += 3600
    clock.tick()
    assert shown(clock) == ["14:50", "15:00"]
    assert "The clocks are paused" in clock.text()


def test_the_background_costs_no_time(clock):
    clock.app.on_pause()
    clock.seconds += 15
    clock.app.on_resume()
    clock.wait(5)
    assert shown(clock) == ["14:55", "15:00"]


def test_a_dispute_pauses_the_clocks_until_it_is_settled(finger):
    finger.tap("ALGORIX", "Options", "Clock", "Limit per turn", "Start", "Go!")
    play(finger, "F8 across 1+1=2")
    finger.tap("Dispute")
    finger.wait(15)
    finger.tap("Uphold the ruling")
    finger.wait(4.5)
    assert shown(finger) == ["2:00", "1:55"]


def test_unequal_banks_with_increment_and_delay(finger):
    finger.tap("Clock only", "Unequal times")
    step(finger, "Player 2", "−", "−")
    step(finger, "Added after each turn", "+")
    step(finger, "Free time each turn", "+", "+")
    finger.tap("Start")
    assert finger.page.match.setup.clock == TimeControl(ClockKind.BANK, (900, 420), 2, 3)


def test_solo_against_the_clock_ends_on_time_with_a_rank_and_loads_again(launch):
    finger = launch()
    finger.tap("HEXAMINOS", "close", "Options", "Input", "Points only", "Clock", "Solo against the clock")
    step(finger, "Time", *"−" * 6)
    finger.tap("Start", "Go!", "3", "1", "0", "End turn")
    match = finger.page.match
    finger.wait(60)
    assert match.entries[-1].play.ending is Ending.TIME
    finger = launch()
    finger.tap("History", "Player 1", "See the result")
    assert "ended on time" in finger.text()
    assert "Your rank: Amateur" in finger.text()


def test_a_game_is_offered_back_with_its_clocks_paused(launch):
    finger = launch()
    finger.tap("Clock only", "Start", "Go!")
    finger.wait(30)
    # The battery dies: nothing is told that the app is closing.
    finger.page.hold_clock = lambda: None
    finger = launch()
    finger.tap("Resume")
    finger.wait(15)
    assert shown(finger) == ["14:30", "15:00"]
    assert "The clocks are paused" in finger.text()


def test_a_warning_is_a_sound_that_kivy_can_load():
    speaker = Speaker()
    speaker.play(Tune.WARNING)
    sound = speaker._sounds[Tune.WARNING]
    with wave.open(sound.source) as file:
        assert any(file.readframes(file.getnframes()))
    assert sound.length > 0.2


def test_the_clocks_wait_for_go(finger):
    finger.tap("ALGORIX", "Options", "Clock", "Limit per turn", "Start")
    finger.wait(200)
    assert (shown(finger), finger.page.match.entries) == (["2:00", "2:00"], [])
    finger.tap("Go!")
    finger.wait(10)
    assert shown(finger) == ["1:50", "2:00"]


@pytest.mark.parametrize("own_half", [False, True])
def test_a_held_finger_loses_no_time(clock, own_half):
    target = clock.all(PlayerCard)[0] if own_half else clock.button("End turn")
    clock.seconds += 1
    with clock.holding(target.center):
        clock.wait(10)
    assert (shown(clock), clock.page.match.player) == (["14:59", "14:50"], 1)


def test_facing_players_each_have_their_half_the_right_way_up(clock):
    def top_half():
        card, picture = clock.all(PlayerCard)[0], clock.photograph().convert("L")
        return picture.crop((card.x, picture.height - card.top, card.right, picture.height - card.y))

    facing = top_half()
    clock.tap("Pause", "More", "Side by side")
    upright = top_half()
    turned, unturned = (
        ImageStat.Stat(ImageChops.difference(upright, facing.rotate(a))).mean[0] for a in (180, 0)
    )
    assert turned < unturned / 4
    assert [card.flipped for card in clock.all(PlayerCard)] == [False, False]


def test_a_field_gives_up_the_keyboard_when_a_timeout_closes_its_dialog(finger):
    finger.tap("ALGORIX", "Options", "Clock", "Limit per turn", "Start", "Go!")
    finger.tap("More", "Players", "Rename Player 2")
    (field,) = finger.all(Field)
    assert field.focus
    finger.wait(125)
    assert (finger.shell.dialogs, field.focus) == ([], False)


def test_a_table_with_only_a_clock_is_freed_once_it_is_left(finger):
    finger.tap("Clock only", "Start")
    table = weakref.ref(finger.page)
    finger.tap("Home", "Clock only", "Start", "Home")

    def is_freed():
        gc.collect()
        return table() is None

    # Kivy holds it until a scroll bar has faded.
    finger.until(is_freed)
