from events.store.memory import FifoMemory


def test_the_oldest_is_forgotten_once_the_weight_would_pass_the_size():
    memory = FifoMemory(10, len)
    for key, value in enumerate(["aaaa", "bbbb", "cc", "d"]):
        memory.put(key, value)
    assert [memory.get(key) for key in range(4)] == [None, "bbbb", "cc", "d"]


def test_what_is_heavier_than_the_whole_is_not_kept():
    memory = FifoMemory(3, len)
    memory.put("key", "four")
    assert memory.get("key") is None
