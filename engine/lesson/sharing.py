"""Which scenes follow the keys that a lesson sets once for all of them."""

from engine.lesson.schema import OF_THE_PLANE, Lesson


def keeping_shared_values(before: Lesson, after: Lesson) -> Lesson:
    """Where one scene has just broken the agreement of all, the lesson takes the old value."""
    parted = (key for key in OF_THE_PLANE if after.shared_value(key) is None)
    agreed = {key: before.shared_value(key) for key in parted}
    kept = {key: value for key, value in agreed.items() if value is not None}
    return after.revised(**kept) if kept else after


def followers(lesson: Lesson, key: str) -> list[int]:
    """The indices of the scenes that change with the lesson's value of a key."""
    value = lesson.shared_value(key)
    return [
        index
        for index, scene in enumerate(lesson.scenes)
        if value is not None and (getattr(scene, key) == value or scene.leaves_open(key))
    ]
