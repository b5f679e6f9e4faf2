from dataclasses import asdict, dataclass, replace

from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.text import counted
from apps.emulators.drivers import PHONE, driver_get
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start


@dataclass(frozen=True)
class ExploreOptions:
    device: str = PHONE
    app: str = ""
    """Empty for all of the device's apps, in turn."""
    walks: int = 30
    steps: int = 10
    seed: int = 0


def explore_start(project: Project, user: User | None, options: ExploreOptions, queue: str = DEFAULT_QUEUE) -> Job:
    options = options_checked(options)
    title = f"Explore {options.app or 'all apps'} in {counted(options.walks, 'walk')}"
    return job_start(project, user, "exploration", title, asdict(options), queue)


def options_checked(options: ExploreOptions) -> ExploreOptions:
    """With the app spelt as the device spells it."""
    known = {name.casefold(): name for name in driver_get(options.device).apps}
    if not known and not options.app:
        raise InputError(f"The device {options.device} does not list its apps. Name the app to explore.")
    if known and options.app and options.app.casefold() not in known:
        raise InputError(f"The device has no app named {options.app!r}. Apps: {', '.join(known.values())}.")
    return replace(options, app=known.get(options.app.casefold(), options.app))
