package chunklab.nbt;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named tags, in the order they were put or read. Real compounds hold a handful of entries, so this is one array
 * searched from the end; if a file repeats a key, the last one counts, as in the game. A large compound keeps a map too,
 * or instead once it has been changed, so that no operation takes longer as it grows.
 */
public final class CompoundTag implements Tag {
    static final int MOST_IN_ARRAY = 64;

    private static final Object[] NO_ENTRIES = {};

    /** Key, value, key, value. */
    private Object[] entries;

    /** Of the array, which is 0 once the map alone counts. */
    private int size;

    private @Nullable Map<String, Tag> map;

    public CompoundTag() {
        this(NO_ENTRIES);
    }

    CompoundTag(Object[] entries) {
        this.entries = entries;
        this.size = entries.length / 2;
        this.map = size > MOST_IN_ARRAY ? toMap() : null;
    }

    public int size() {
        return onlyInMap() ? requireNonNull(map).size() : size;
    }

    public @Nullable Tag get(String key) {
        if (map != null) {
            return map.get(key);
        }
        int index = indexOf(key);
        return index < 0 ? null : (Tag) entries[2 * index + 1];
    }

    /** Empty if the key is missing or holds another kind of tag. The typed getters below do the same. */
    public <T extends Tag> Optional<T> get(String key, Class<T> kind) {
        return Optional.ofNullable(get(key)).filter(kind::isInstance).map(kind::cast);
    }

    public Optional<CompoundTag> getCompound(String key) {
        return get(key, CompoundTag.class);
    }

    public Optional<String> getString(String key) {
        return get(key, StringTag.class).map(StringTag::value);
    }

    /** A byte, a short or an int: versions of the game differ in which they write. */
    public Optional<Integer> getInt(String key) {
        Tag tag = get(key);
        if (tag instanceof IntTag number) {
            return Optional.of(number.value());
        } else if (tag instanceof ByteTag number) {
            return Optional.of((int) number.value());
        }
        return tag instanceof ShortTag number ? Optional.of((int) number.value()) : Optional.empty();
    }

    /** The elements of a list of compounds; none if there is no such list. */
    public List<CompoundTag> getCompounds(String key) {
        return get(key) instanceof ListTag list && list.elementId() == TagId.COMPOUND
                ? list.elements().stream().map(CompoundTag.class::cast).toList()
                : List.of();
    }

    /** Replaces in place, or appends. Returns this compound. */
    public CompoundTag put(String key, Tag value) {
        if (map != null || size == MOST_IN_ARRAY) {
            leaveArray().put(requireNonNull(key), requireNonNull(value));
            return this;
        }
        int index = indexOf(key);
        if (index < 0) {
            if (2 * size == entries.length) {
                entries = Arrays.copyOf(entries, Math.max(8, 4 * size));
            }
            index = size++;
            entries[2 * index] = key;
        }
        entries[2 * index + 1] = requireNonNull(value);
        return this;
    }

    public CompoundTag putInt(String key, int value) {
        return put(key, new IntTag(value));
    }

    public CompoundTag putByte(String key, int value) {
        return put(key, new ByteTag((byte) value));
    }

    public CompoundTag putString(String key, String value) {
        return put(key, new StringTag(value));
    }

    public CompoundTag remove(String key) {
        if (map != null) {
            leaveArray().remove(key);
        }
        for (int index = indexOf(key); index >= 0; index = indexOf(key)) {
            System.arraycopy(entries, 2 * index + 2, entries, 2 * index, 2 * (--size - index));
        }
        return this;
    }

    public void forEach(BiConsumer<String, Tag> action) {
        Object[] all = entries();
        for (int index = 0, count = size(); index < count; index++) {
            action.accept((String) all[2 * index], (Tag) all[2 * index + 1]);
        }
    }

    /** A new compound with the same values, which are shared and not copied. */
    public CompoundTag shallowCopy() {
        return new CompoundTag(Arrays.copyOf(entries(), 2 * size()));
    }

    public Map<String, Tag> toMap() {
        Map<String, Tag> copy = new LinkedHashMap<>();
        forEach(copy::put);
        return copy;
    }

    /** Key, value, key, value, for {@link #size} entries, repeated keys included. It must not be changed. */
    Object[] entries() {
        return onlyInMap()
                ? requireNonNull(map).entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toArray()
                : entries;
    }

    private boolean onlyInMap() {
        return size == 0 && map != null;
    }

    private Map<String, Tag> leaveArray() {
        Map<String, Tag> all = map == null ? toMap() : map;
        map = all;
        entries = NO_ENTRIES;
        size = 0;
        return all;
    }

    private int indexOf(String key) {
        int index = size - 1;
        while (index >= 0 && !key.equals(entries[2 * index])) {
            index--;
        }
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CompoundTag tag && toMap().equals(tag.toMap());
    }

    @Override
    public int hashCode() {
        return toMap().hashCode();
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
