package chunklab.conform;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.nbt.Tag;
import chunklab.sim.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares NBT as trees: neither the order of keys counts, nor the element type of an empty list. */
final class TreeDifference {
    private TreeDifference() {}

    /** The first place in which they differ, as a clause. */
    static Optional<String> between(byte[] expected, byte[] actual) {
        try {
            return Optional.ofNullable(at("", normal(Nbt.read(expected)), normal(Nbt.read(actual))));
        } catch (NbtException malformed) {
            return Optional.of(String.valueOf(malformed.getMessage()));
        }
    }

    /** The same for the same tree. */
    static long fingerprint(byte[] nbt) {
        try {
            return Fingerprint.of(Nbt.write((CompoundTag) normal(Nbt.read(nbt))));
        } catch (NbtException noTree) {
            return Fingerprint.of(nbt);
        }
    }

    private static Tag normal(Tag tag) {
        if (tag instanceof CompoundTag compound) {
            CompoundTag sorted = new CompoundTag();
            for (Map.Entry<String, Tag> entry : new TreeMap<>(compound.toMap()).entrySet()) {
                sorted.put(entry.getKey(), normal(entry.getValue()));
            }
            return sorted;
        } else if (tag instanceof ListTag list) {
            List<Tag> elements = new ArrayList<>();
            for (Tag element : list.elements()) {
                elements.add(normal(element));
            }
            return ListTag.of(elements);
        }
        return tag;
    }

    private static @Nullable String at(String path, @Nullable Tag expected, @Nullable Tag actual) {
        String found = null;
        if (expected instanceof CompoundTag one && actual instanceof CompoundTag other) {
            TreeSet<String> keys = new TreeSet<>(one.toMap().keySet());
            keys.addAll(other.toMap().keySet());
            while (found == null && !keys.isEmpty()) {
                String key = keys.first();
                keys.remove(key);
                found = at((path.isEmpty() ? "" : path + ".") + escaped(key), one.get(key), other.get(key));
            }
        } else if (expected instanceof ListTag one
                && actual instanceof ListTag other
                && one.elements().size() == other.elements().size()) {
            for (int index = 0; found == null && index < one.elements().size(); index++) {
                found = at(
                        path + "[" + index + "]",
                        one.elements().get(index),
                        other.elements().get(index));
            }
        } else if (expected == null || !expected.equals(actual)) {
            String right = describe(expected);
            String wrong = describe(actual);
            found = "the tag " + Complaint.quote(path)
                    + (right.equals(wrong) ? " has other contents" : " is " + wrong + " instead of " + right);
        }
        return found;
    }

    private static String describe(@Nullable Tag tag) {
        if (tag == null) {
            return "missing";
        } else if (tag instanceof Tag.StringTag string) {
            return Complaint.quote(escaped(string.value()));
        } else if (tag instanceof ListTag list) {
            return "a list of " + list.elements().size();
        } else if (tag instanceof Tag.ByteArrayTag array) {
            return array.value().length + " bytes";
        } else if (tag instanceof Tag.IntArrayTag array) {
            return array.value().length + " ints";
        } else if (tag instanceof Tag.LongArrayTag array) {
            return array.value().length + " longs";
        }
        return tag instanceof CompoundTag ? "a compound" : tag.toString().replaceAll("Tag\\[value=(.*)]", " $1");
    }

    /** What a string lost is often what a terminal cannot show. */
    private static String escaped(String text) {
        return text.chars()
                .mapToObj(unit -> unit >= ' ' && unit <= '~' ? Character.toString(unit) : "\\u%04x".formatted(unit))
                .collect(Collectors.joining());
    }
}
