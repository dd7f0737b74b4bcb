package chunklab.worlds.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.store.StoreFolder;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.net.URI;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The file's name for each dimension's selection, such as {@code world.overworld.csv}. People delete by these names, so
 * a world keeps its own letters, and no name depends on the order in which the worlds were found. Where that would give
 * two the same name, or the locale cannot spell one, the store's path is written as in a URI instead.
 */
final class SelectionNames {
    /** ASCII's punctuation, spaces of any kind, and what cannot be seen. */
    private static final String UNSAFE = "[[\\p{Punct}\\p{Z}\\p{Cc}\\p{Cf}]&&[^._-]]+";

    /** What Java makes of a byte in a name that the locale's encoding lacks. */
    private static final String UNDECODED = "\uFFFD";

    /** Most file systems allow 255, and the name gets endings. */
    private static final int LONGEST_BYTES = 200;

    private SelectionNames() {}

    static Map<StoreFolder, String> of(Worlds worlds) throws IOException {
        Map<StoreFolder, String> names = new LinkedHashMap<>();
        for (StoreFolder store : worlds.all().stores()) {
            if (store.kind() == StoreFolder.Kind.CHUNKS) {
                String name = worlds.nameOf(worlds.worldOf(store)) + "."
                        + store.dimension().replace("minecraft:", "");
                names.put(
                        store,
                        name.contains(UNDECODED) ? escaped(store, worlds) : fitted(name.replaceAll(UNSAFE, "_")));
            }
        }
        renameThoseAlike(names, store -> escaped(store, worlds));
        renameThoseAlike(names, store -> escaped(store, worlds) + "." + hashOf(store));
        names.replaceAll((store, name) -> name + ".csv");
        return names;
    }

    private static void renameThoseAlike(Map<StoreFolder, String> names, Function<StoreFolder, String> otherName) {
        Map<String, Long> uses =
                names.values().stream().collect(Collectors.groupingBy(SelectionNames::folded, Collectors.counting()));
        names.replaceAll((store, name) -> uses.getOrDefault(folded(name), 0L) > 1 ? otherName.apply(store) : name);
    }

    /** As a file system that ignores case and the composition of accents sees it. */
    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** A URI has the very bytes of a path, whatever the locale. */
    private static String escaped(StoreFolder store, Worlds worlds) {
        URI above = worlds.all().folder().resolve("..").normalize().toUri();
        String path = above.relativize(store.path().toUri()).getRawPath();
        return fitted(path.replaceFirst("/$", "").replace('/', '.').replaceAll("[^\\w.%-]", "_"));
    }

    private static String hashOf(StoreFolder store) {
        byte[] path = store.path().toUri().toString().getBytes(UTF_8);
        return UUID.nameUUIDFromBytes(path).toString().substring(0, 8);
    }

    /** Its end, if it is too long, and not so that it is hidden or taken for a flag. */
    private static String fitted(String name) {
        String end = name;
        while (end.getBytes(UTF_8).length > LONGEST_BYTES) {
            end = end.substring(end.offsetByCodePoints(0, 1));
        }
        return end.replaceFirst("^[._-]+", "");
    }
}
