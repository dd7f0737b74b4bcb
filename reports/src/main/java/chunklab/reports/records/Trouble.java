package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of trouble in a server's logs.
 *
 * @param id for programs, such as {@code failed-save}
 * @param count of the messages that tell of it
 * @param lastIn the name of the newest log that has it
 * @param lastAt the time of day in that log
 * @param recent whether that log is of the last week in which the server ran
 * @param chunks the newest that the messages name
 * @param what happened, in a few words
 * @param command for the next step, ready to paste; null if there is none
 */
public record Trouble(
        String id,
        int count,
        String lastIn,
        String lastAt,
        boolean recent,
        boolean losesData,
        List<Place> chunks,
        String what,
        String meaning,
        String next,
        @Nullable String command) {
    public record Place(int x, int z) {}

    /** For people. A stall on a chunk also counts as a stall, which says nothing new if there was no other. */
    public static List<Trouble> withoutRepeats(List<Trouble> all) {
        return all.stream()
                .filter(one -> !one.id.equals("stalled")
                        || all.stream()
                                .noneMatch(other -> other.id.equals("stalled-on-a-chunk") && other.count == one.count))
                .toList();
    }

    /** Whether it comes before everything else. */
    public boolean leads() {
        return recent && losesData;
    }

    public String headline() {
        return what + ": " + (count == 1 ? "once, " : (count == 2 ? "twice" : Numbers.count(count, "time")) + ", last ")
                + "at " + lastAt + " in " + lastIn + (recent ? "." : ", and not in the newest week of logs.");
    }
}
