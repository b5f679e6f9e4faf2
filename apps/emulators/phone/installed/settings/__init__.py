from apps.emulators.phone.app import App
from apps.emulators.phone.installed.settings import data, screens, solutions, tasks

APP = App(
    id="settings",
    name="Settings",
    icon="settings",
    hue=218,
    seed=data.seed,
    routes=screens.routes,
    actions=screens.actions,
    templates=tasks.templates,
    chores=solutions.chores,
    visit=solutions.visit,
)
