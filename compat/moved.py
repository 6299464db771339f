"""Where released names have gone, by the module that they were released in.

A name maps to `new.module`, or to `new.module:NewName` if it was renamed too. `*` stands for all
the other names of a module that no longer exists. A module that still exists lists only the names
that have left it. `Class.method` maps to a function, which is put back on the class.
"""

MOVED: dict[str, dict[str, str]] = {
    # worlds
    "worlds.clearance": {"*": "worlds.navigation.clearance"},
    "worlds.format": {"parse_world": "compat.world_text"},
    "worlds.routes": {"*": "worlds.navigation.routes", "Step": "worlds.navigation.waypoints:Link"},
    "worlds.waypoints": {
        "*": "worlds.navigation.waypoints",
        "Step": "worlds.navigation.waypoints:Link",
    },
    # nlg
    "nlg.guidance.caching": {"*": "worlds.caching"},
    "nlg.guidance.course": {"*": "worlds.navigation.course"},
    "nlg.guidance.errand": {
        "*": "nlg.guidance.monitor.progress",
        "Errand": "nlg.guidance.monitor.progress:Progress",
    },
    "nlg.guidance.ground": {"*": "worlds.navigation.ground"},
    "nlg.guidance.guide": {"PATIENCE": "nlg.guidance.monitor.failures"},
    "nlg.guidance.legs": {
        "*": "nlg.guidance.menu.placed",
        "Leg": "nlg.guidance.menu.placed:PlacedStep",
    },
    "nlg.guidance.paces": {"*": "nlg.guidance.menu.metric_steps"},
    "nlg.guidance.places": {"*": "nlg.guidance.reference.ordinals"},
    "nlg.guidance.player": {
        "*": "nlg.guidance.monitor.movement",
        "Player": "nlg.guidance.monitor.movement:Movement",
    },
    "nlg.guidance.references": {"*": "nlg.guidance.reference.descriptions"},
    "nlg.guidance.scene": {
        "*": "nlg.guidance.reference.view",
        "Scene": "nlg.guidance.reference.view:View",
    },
    "nlg.guidance.situation": {"*": "nlg.guidance.menu.situation"},
    "nlg.guidance.timing": {
        "*": "nlg.guidance.monitor.timing",
        "COACHED_TURNS": "nlg.guidance.monitor.stopping",
        "WARNING_LEAD": "nlg.guidance.monitor.stopping",
    },
    "nlg.guidance.trails": {"*": "compat.trails"},
    "nlg.guidance.viewpoints": {"*": "nlg.guidance.reference.viewpoints"},
    "nlg.guidance.waymarks": {
        "*": "nlg.guidance.menu.steps_in_view",
        "FARTHEST_BRANCH": "nlg.guidance.menu.turnings",
        "Memory": "nlg.guidance.history:History",
        "Waymarks": "compat.waymarks",
    },
    "nlg.guidance.ways": {
        "*": "nlg.guidance.menu.sequences",
        "ONE_AT_A_TIME": "nlg.guidance.menu.limits",
        "ways_on": "compat.ways",
    },
    "nlg.hierarchy.labels": {"MOVES": "nlg.repertoire"},
    "nlg.wording.alignment": {"*": "nlg.wording.models.alignment"},
    "nlg.wording.corpus": {"*": "nlg.wording.corpora.corpus"},
    "nlg.wording.fitting": {"*": "nlg.wording.models.fitting"},
    "nlg.wording.grammar": {"messages": "nlg.messages"},
    "nlg.wording.hmm": {"*": "nlg.wording.models.hmm"},
    "nlg.wording.network": {"*": "nlg.wording.models.network"},
    "nlg.wording.recognition": {"*": "nlg.wording.corpora.recognition"},
    "nlg.wording.sentences": {"NOTICES": "nlg.wording.notices", "notice": "nlg.wording.notices"},
    # game
    "game.followers.clauses": {"*": "game.followers.reading.clauses"},
    "game.followers.meaning": {"*": "game.followers.reading.meaning"},
    "game.followers.memory": {"*": "game.followers.knowing.memory"},
    "game.followers.obeying": {"*": "game.followers.acting.obeying"},
    "game.followers.parser": {"*": "game.followers.reading.parser"},
    "game.followers.paths": {"*": "game.followers.knowing.paths"},
    "game.followers.phrases": {"*": "game.followers.reading.phrases"},
    "game.followers.picking": {"*": "game.followers.knowing.picking"},
    "game.followers.space": {"*": "game.followers.knowing.space"},
    "game.followers.steering": {"*": "game.followers.acting.steering"},
    "game.followers.vocabulary": {"*": "game.followers.reading.vocabulary"},
    "game.view.scene.alarms": dict.fromkeys(("ARMED", "DISARMED"), "game.view.scene.models.alarms"),
    "game.view.scene.doors": dict.fromkeys(("FRAME", "LEAF"), "game.view.scene.models.doors"),
    "game.view.scene.eye": dict.fromkeys(("disc", "square"), "game.view.scene.models.shapes"),
    "game.view.scene.fixtures": dict.fromkeys(
        ("GOLD", "IN_REACH", "OUT_OF_REACH", "TOO_FAR", "trophy_shapes"),
        "game.view.scene.models.fixtures",
    ),
    "game.view.scene.furniture": {"Face": "game.view.scene.models.shapes"},
    "game.view.scene.walls": {"CORNICE": "game.view.scene.models.rooms"},
    "game.view.scene.world": {"Item": "game.view.scene.layout"},
    "game.view.widgets.buttons": {"Options.choose_by_digit": "compat.options:choose_by_digit"},
    # lab
    "lab.analysis.charts": {"*": "lab.analysis.rendering.charts", "effects": "compat.charts"},
    "lab.analysis.dataset": {
        "*": "lab.analysis.reading.dataset",
        "USUAL_PRIMARY": "lab.analysis.reading.declared",
        "open_dataset": "lab.analysis.reading.loading",
    },
    "lab.analysis.document": {"counted": "lab.counting"},
    "lab.analysis.drawing": {"*": "lab.analysis.rendering.drawing"},
    "lab.analysis.games": {"*": "lab.analysis.reading.games"},
    "lab.analysis.latex": {"*": "lab.analysis.rendering.latex"},
    "lab.analysis.maps": {"*": "lab.analysis.rendering.maps"},
    "lab.analysis.output": {"*": "lab.analysis.rendering.output"},
    "lab.analysis.sections.comparisons": {
        "MOST_SENTENCES": "lab.analysis.sections.findings:MOST_DETAILS"
    },
    "lab.analysis.sections.model": {
        "LEAST_PARTICIPANTS": "lab.analysis.stats.factorial",
        "MOST_LEVELS": "lab.analysis.reading.dataset",
    },
    "lab.analysis.stats.power": {"least_effect": "compat.power"},
    "lab.experiments.rebuild": {"*": "lab.experiments.training.rebuild"},
    "lab.experiments.reproduction.charts": {
        "calibration": "compat.reproduction",
        "learning_curves": "compat.reproduction",
    },
    "lab.experiments.teaching": {"*": "lab.experiments.training.teaching"},
    "lab.records.columns": {"*": "lab.records.exporting.columns"},
    "lab.records.database": {"*": "lab.records.storage.database"},
    "lab.records.design": {"*": "lab.records.setup.design"},
    "lab.records.erasure": {"*": "lab.records.erasing.erasure"},
    "lab.records.export": {"*": "lab.records.exporting.export"},
    "lab.records.places": {"*": "lab.records.storage.places", "file_system": "compat.mounts"},
    "lab.records.reports": {"*": "lab.records.erasing.reports"},
    "lab.records.rows": {"*": "lab.records.storage.rows"},
    "lab.records.settings": {
        "*": "lab.records.setup.settings",
        **dict.fromkeys(("ALL_MEASURES", "MEASURE_ALIASES"), "lab.records.exporting.asked"),
    },
    "lab.records.sheet": {"*": "lab.records.setup.sheet"},
    "lab.records.software": {"*": "lab.records.setup.software"},
    "lab.records.swapping": {"*": "lab.records.exporting.swapping"},
    "lab.records.tables": {"*": "lab.records.exporting.tables"},
    "lab.records.trust": {"*": "lab.records.setup.trust"},
    "lab.records.writer": {"*": "lab.records.storage.writer"},
    "lab.study.console.editing": {"*": "lab.study.console.editors.editing"},
    "lab.study.console.settings": {"*": "lab.study.console.editors.settings"},
}
