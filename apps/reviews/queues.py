"""Handing out unreviewed items, each to one person at a time."""

from collections.abc import Sequence

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from apps.core.models import User
from apps.reviews.models import Claim, Skip
from apps.reviews.subjects import Subject

CLAIM_SECONDS = 600

TAKE = """
    INSERT INTO reviews_claim AS claim (kind, item_id, user_id, expires_at)
    SELECT %s, unnest(%s::bigint[]), %s, statement_timestamp() + make_interval(secs => %s)
    ON CONFLICT (kind, item_id) DO UPDATE SET user_id = excluded.user_id, expires_at = excluded.expires_at
    WHERE claim.user_id = excluded.user_id OR claim.expires_at <= statement_timestamp()
    RETURNING item_id
"""


class Queue:
    """The unreviewed ones among `items`, as one person sees them."""

    def __init__(self, subject: Subject, items: QuerySet, user: User) -> None:
        self.subject, self.items, self.user = subject, items, user
        self.claims = Claim.objects.filter(kind=subject.name)
        self.skips = Skip.objects.filter(kind=subject.name, user=user)

    def _held(self) -> Exists:
        return Exists(self.claims.filter(~Q(user=self.user), item_id=OuterRef("pk"), expires_at__gt=Now()))

    def _skipped(self) -> Exists:
        return Exists(self.skips.filter(item_id=OuterRef("pk")))

    def claim(
        self, count: int = 1, exclude: Sequence[int] = (), only: int | None = None, after: int | None = None
    ) -> list[int]:
        """Up to `count` ids, oldest first. What this person already holds is free to them."""
        wanted = self.subject.unreviewed if after is None else self.subject.finished & Q(id__gt=after)
        free = self.items.filter(wanted, Q(id=only) if only else ~self._skipped(), ~self._held()).exclude(
            id__in=exclude
        )
        free = free.select_for_update(skip_locked=True, no_key=True, of=["self"]).order_by("id")
        while True:
            with transaction.atomic(), connection.cursor() as cursor:
                found = list(free.values_list("id", flat=True)[:count])
                if not found:
                    return []
                cursor.execute(TAKE, [self.subject.name, found, self.user.pk, CLAIM_SECONDS])
                if taken := sorted(number for (number,) in cursor.fetchall()):
                    return taken

    def release(self, ids: Sequence[int]) -> None:
        self.claims.filter(user=self.user, item_id__in=ids).delete()

    def skip(self, item_id: int) -> None:
        Skip.objects.bulk_create([Skip(kind=self.subject.name, item_id=item_id, user=self.user)], ignore_conflicts=True)
        self.release([item_id])

    def unskip(self) -> None:
        self.skips.filter(item_id__in=self.items.values("id")).delete()

    def counts(self) -> dict[str, int]:
        """`left` takes in the items that others hold, but not those that this person skipped."""
        unreviewed = self.items.filter(self.subject.unreviewed)
        skipped = unreviewed.filter(self._skipped()).count()
        return {"left": unreviewed.count() - skipped, "skipped": skipped}
