package chunklab.conform;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One question put to a driver. Projects keep ids in their files of known failures, so an id never changes.
 *
 * @param expected a sentence on what right code does
 * @param matters a sentence on why a player cares
 */
record KitCheck(String id, String expected, String matters, Procedure procedure) {
    interface Procedure {
        Ruling run(Conformance kit, ChunkMaker make) throws IOException;
    }

    private static final List<KitCheck> ALL = Stream.of(
                    ReadChecks.all(),
                    PlaceChecks.all(),
                    IrregularChecks.all(),
                    NbtChecks.reading(),
                    DamageChecks.all(),
                    WriteChecks.all(),
                    NbtChecks.writing(),
                    SizeChecks.all(),
                    NeighbourChecks.all(),
                    DeleteChecks.all(),
                    RandomChecks.all(),
                    CrashChecks.all())
            .flatMap(List::stream)
            .toList();

    static KitCheck of(String id, String expected, String matters, Function<ChunkMaker, Dialogue> dialogue) {
        return new KitCheck(
                id, expected, matters, (kit, make) -> kit.examiner.judge(dialogue.apply(make), Examiner.BRIEF));
    }

    /** All of them, if there is no glob. */
    static List<KitCheck> matching(List<String> globs) {
        return ALL.stream()
                .filter(check -> globs.isEmpty() || globs.stream().anyMatch(glob -> matches(glob, check.id)))
                .toList();
    }

    static void requireSome(String glob) {
        if (matching(List.of(glob)).isEmpty()) {
            throw new IllegalArgumentException("no check is called " + Complaint.quote(glob) + "; their ids begin with "
                    + ALL.stream().map(check -> check.group() + "/").distinct().collect(Collectors.joining(", "))
                    + " as in read/lz4");
        }
    }

    /** A star stands for anything, slashes too, and a question mark for one character. A group stands for all in it. */
    static boolean matches(String glob, String id) {
        String pattern = Arrays.stream(glob.replaceAll("\\*+", "*").split(""))
                .map(one -> one.equals("*") ? ".*" : one.equals("?") ? "." : Pattern.quote(one))
                .collect(Collectors.joining());
        return id.matches(pattern + (glob.endsWith("/") ? ".*" : "(/.*)?"));
    }

    String group() {
        return id.substring(0, id.indexOf('/'));
    }
}
