"""One message of each kind, under its plainest German with du."""

from nlg.content import Anchor, Description, Place, Step
from nlg.messages import Reference
from nlg.utterance import Checkpoint


def step(type, move, thing=None, **parts):
    return Step(type, move, Checkpoint("see"), 1.0, thing=thing, **parts)


def thing(kind, colour=None, **parts):
    return Description(kind, kind, colour, **parts)


def button(colour="blue", again=False, **parts):
    return Reference(thing("button", colour, **parts), again)


def through(back=False, **parts):
    return step("path", "through", thing("door", **parts), back=back)


def into(colour=None, back=False, **parts):
    return step("destination", "into", thing("room", colour, **parts), back=back)


def back_to(colour=None, **parts):
    return step("destination", "return", thing("room", colour, **parts), back=True)


def to(kind, colour=None, **parts):
    return step("destination", "to", thing(kind, colour), **parts)


def turn_to(kind, colour=None, **parts):
    return step("orientation", "turn", thing(kind, colour, **parts), side="left")


LAMP = Anchor("next", "l1", "lamp")
RED = Anchor("left", "b2", "button", "red")
LEFT = step("orientation", "turn", side="left", degrees=90)
STRAIGHT = step("straight", "forward")
TROPHY = Reference(thing("trophy"))
CORRIDOR = step("destination", "into", thing("corridor"))
FOLLOW = step("path", "follow", thing("room"))

EXAMPLES = {
    "Drück den blauen Knopf.": button(),
    "Drück noch einmal den gelben Knopf.": button("yellow", again=True),
    "Drück den rechten blauen Knopf.": button(position=Place("right")),
    "Drück den oberen blauen Knopf.": button(position=Place("top")),
    "Drück den zweiten blauen Knopf von rechts.": button(position=Place("right", 2)),
    "Drück den 13ten blauen Knopf von links.": button(position=Place("left", 13)),
    "Drück den nächstgelegenen blauen Knopf.": button(position=Place("nearest")),
    "Drück den am weitesten entfernten blauen Knopf.": button(position=Place("farthest")),
    "Drück den Knopf vor dir.": button(None, position=Place("ahead")),
    "Drück den blauen Knopf links von dir.": button(position=Place("on_left")),
    "Drück den blauen Knopf in der Ecke.": button(position=Place("corner")),
    "Drück den mittleren Knopf in der unteren Reihe.": button(
        None, position=Place("middle"), row=Place("bottom")
    ),
    "Drück den blauen Knopf in der zweiten Reihe von oben.": button(row=Place("top", 2)),
    "Drück den blauen Knopf neben der Lampe.": button(landmark=LAMP),
    "Drück den blauen Knopf links neben der Lampe.": button(
        landmark=LAMP._replace(relation="left")
    ),
    "Drück den blauen Knopf rechts neben dem Bild.": button(
        landmark=Anchor("right", "p", "picture")
    ),
    "Drück den blauen Knopf links neben dem roten.": button(distractor=RED),
    "Drück den blauen Knopf unter dem roten.": button(distractor=RED._replace(relation="below")),
    "Drück den Knopf über dem roten Knopf.": button(
        None, distractor=RED._replace(relation="above")
    ),
    "Drück den blauen Knopf links neben dem roten und neben der Lampe.": button(
        distractor=RED, landmark=LAMP
    ),
    "Drück den blauen Knopf rechts von dir, links neben dem roten.": button(
        position=Place("on_right"), distractor=RED
    ),
    "Ja, genau diesen.": button(None, position=Place("faced")),
    "Drück den Knopf links daneben.": button(None, distractor=Anchor("left", "b2", "faced")),
    "Drück den blauen Knopf darüber.": button(distractor=Anchor("above", "b2", "pressed")),
    "Geh um das Alarmfeld herum und drück den blauen Knopf.": button()._replace(around=1),
    "Nimm den Pokal.": TROPHY,
    "Dreh dich nach links.": LEFT,
    "Dreh dich leicht nach links.": LEFT._replace(degrees=30),
    "Dreh dich 60 Grad nach links.": LEFT._replace(degrees=60),
    "Dreh dich um.": step("orientation", "turn", degrees=180),
    "Dreh dich nach links, bis du eine Tür siehst.": turn_to("door"),
    "Dreh dich nach links, bis du die offene Tür siehst.": turn_to("door", open=True),
    "Dreh dich nach links, bis du einen grünen Knopf siehst.": turn_to("button", "green"),
    "Dreh dich nach links, bis du ein Sofa siehst.": turn_to("couch"),
    "Dreh dich nach links, bis du die roten Knöpfe siehst.": turn_to("buttons", "red"),
    "Bieg am Stuhl rechts ab.": step("orientation", "turn_at", thing("chair"), side="right"),
    "Geh nach rechts.": step("direction", "walk", side="right", degrees=90),
    "Geh schräg nach rechts.": step("direction", "walk", side="right", degrees=30),
    "Geh im Winkel von 60 Grad nach rechts.": step("direction", "walk", side="right", degrees=60),
    "Geh nach links durch die Tür.": step("direction", "through", thing("door"), side="left"),
    "Geh nach rechts durch die Tür zurück.": step(
        "direction", "through", thing("door"), side="right", back=True
    ),
    "Bieg an der nächsten Ecke links ab.": step("direction", "branch", side="left"),
    "Nimm die zweite Abzweigung nach links.": step("direction", "branch", side="left", count=2),
    "Geh geradeaus.": STRAIGHT,
    "Geh zwei Schritte nach vorn.": STRAIGHT._replace(count=2),
    "Geh einen Schritt zurück.": step("straight", "backward", count=1),
    "Geh durch die Tür.": through(),
    "Geh zurück durch die Tür.": through(back=True),
    "Geh durch die andere Tür.": through(position=Place("other")),
    "Geh durch die Tür gegenüber.": through(position=Place("opposite")),
    "Geh durch die zweite Tür auf der linken Seite.": through(position=Place("left_wall", 2)),
    "Geh durch die erste Tür auf der rechten Seite.": through(position=Place("right_wall")),
    "Geh durch die letzte Tür auf der linken Seite.": through(position=Place("left_wall", -1)),
    "Geh durch die vorletzte Tür auf der linken Seite.": through(position=Place("left_wall", -2)),
    "Geh durch die offene Tür in der hinteren Wand.": through(
        open=True, position=Place("far_wall")
    ),
    "Geh durch die linke Tür in der hinteren Wand.": through(position=Place("far_wall_left")),
    "Geh durch die rechte Tür in der hinteren Wand.": through(position=Place("far_wall_right")),
    "Geh durch die offene Tür hinter dir.": through(open=True, cue="behind"),
    "Geh durch die Tür neben der Lampe.": through(landmark=LAMP),
    "Geh durch die Tür neben der Lampe, links von dir.": through(landmark=LAMP, cue="left"),
    "Geh um die Alarmfelder herum durch die Tür.": through()._replace(around=2),
    "Verlass den Raum.": step("path", "leave"),
    "Geh den Weg zurück, den du gekommen bist.": step("path", "way_back", back=True),
    "Geh den Gang entlang.": step("path", "along", thing("corridor")),
    "Nimm den Gang rechts von dir.": step("path", "follow", thing("corridor", cue="right")),
    "Folge dem Gang bis in den nächsten Raum.": FOLLOW,
    "Folge dem Gang bis zur Abzweigung.": step("path", "follow", thing("junction")),
    "Folge dem Gang bis zum Ende.": step("path", "follow", thing("end")),
    "Geh an der Pflanze vorbei.": step("path", "past", thing("plant")),
    "Geh bis zum Ende des Gangs.": step("destination", "end", thing("end")),
    "Geh geradeaus bis zur Wand.": step("destination", "end", thing("wall")),
    "Geh zur Lampe.": to("lamp"),
    "Geh zurück zum Sofa.": to("couch", back=True),
    "Geh zum blauen Knopf.": to("button", "blue"),
    "Geh zu den blauen Knöpfen.": to("buttons", "blue"),
    "Geh in den Gang.": CORRIDOR,
    "Geh in den nächsten Raum.": into(),
    "Geh wieder in den anderen Raum.": into(back=True),
    "Geh in den weißen Raum.": into("white"),
    "Geh in den rosafarbenen Raum links von dir.": into("pink", cue="left"),
    "Geh zurück in den Raum mit dem Tresor.": back_to(contents=("safe",)),
    "Geh in den Raum mit dem Bild.": into(contents=("picture",)),
    "Geh zurück in den grünen Raum.": back_to("green"),
    "Geh zurück in den Raum mit der Pflanze.": back_to(contents=("plant",)),
    "Geh zurück in den Raum mit den Alarmfeldern.": back_to(contents=("alarm",)),
    "Geh zurück in den Raum mit dem Sofa und der Lampe.": back_to(contents=("couch", "lamp")),
    "Geh zurück in den Raum, in dem du gestartet bist.": back_to(started=True),
    "Geh zurück in den Raum, in dem du den gelben Knopf gedrückt hast.": back_to(pressed="yellow"),
    "Geh um die Alarmfelder herum zurück in den grünen Raum.": back_to("green")._replace(around=2),
}
