package chunklab.nbt;

import chunklab.Internal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks a few fields out of NBT bytes and steps over the rest without building it. Reusable and thread-safe. */
public final class NbtScan {
    /** A field without children is taken whole. */
    private final Map<String, NbtScan> fields = new HashMap<>();

    private boolean lengthOnly;
    private @Nullable String unwantedKey;

    private NbtScan() {}

    /**
     * Each path is keys joined by dots, such as {@code structures.starts}. One that ends in {@code #} is of a list, and
     * picks its length as an int.
     */
    public static NbtScan of(String... paths) {
        NbtScan root = new NbtScan();
        for (String path : paths) {
            if (Arrays.stream(paths).anyMatch(other -> path.startsWith(other + "."))) {
                continue;
            }
            NbtScan node = root;
            for (String key : path.replaceFirst("#$", "").split("\\.", -1)) {
                node = node.fields.computeIfAbsent(key, unused -> new NbtScan());
            }
            node.lengthOnly = path.endsWith("#");
        }
        return root;
    }

    /** The same scan, but one that also steps over each compound of this name inside a field that it takes whole. */
    @Internal
    public NbtScan without(String key) {
        NbtScan narrower = new NbtScan();
        narrower.fields.putAll(fields);
        narrower.unwantedKey = key;
        return narrower;
    }

    /** The root compound with only the wanted fields in it. All the bytes are checked, against {@link Nbt}'s limits too. */
    public CompoundTag read(byte[] nbt) throws NbtException {
        return read(nbt, nbt.length);
    }

    public CompoundTag read(byte[] nbt, int length) throws NbtException {
        NbtCursor in = new NbtCursor(nbt, length);
        return pick(in, new NbtReader(in, unwantedKey), 1);
    }

    private CompoundTag pick(NbtCursor in, NbtReader reader, int depth) throws NbtException {
        CompoundTag picked = new CompoundTag();
        for (int id = in.nextMemberId(); id != TagId.END; id = in.nextMemberId()) {
            String key = Strings.next(in).value();
            NbtScan wanted = fields.get(key);
            if (wanted != null && wanted.lengthOnly) {
                int start = in.position();
                in.skip(id, depth + 1);
                picked.putInt(key, id == TagId.LIST ? (int) NbtCursor.INT.get(in.bytes, start + 1) : 0);
            } else if (wanted != null && wanted.fields.isEmpty()) {
                picked.put(key, reader.value(id, depth + 1));
            } else if (wanted != null && id == TagId.COMPOUND) {
                picked.put(key, wanted.pick(in, reader, depth + 1));
            } else {
                in.skip(id, depth + 1);
            }
        }
        return picked;
    }
}
