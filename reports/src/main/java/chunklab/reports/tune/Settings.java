package chunklab.reports.tune;

import chunklab.reports.page.Figure;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Results;
import chunklab.reports.records.ServerFacts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The server's current and advised settings, as the charts mark them. One that is not known is not marked. */
record Settings(Results results) {
    /** How a benchmark's parameter names a setting, such as "sync lz4". */
    private record Saving(String writes, String codec) {
        Saving(boolean sync, String compression) {
            this(sync ? "sync" : "unsynced", compression);
        }
    }

    List<Figure.Mark> workers() {
        Outlook.Job job = results.outlook().jobs().get(0);
        int advised = job.after().workers();
        Optional<Integer> now = Optional.ofNullable(results.server().workers());
        return now.stream()
                .flatMap(pool -> Stream.of(pool, advised))
                .distinct()
                .map(pool -> new Figure.Mark(words(now.equals(Optional.of(pool)), pool == advised) + ": " + pool, pool))
                .toList();
    }

    String codec(String codec) {
        return marked(codec, Saving::codec);
    }

    String writes(String writes) {
        return marked(writes, Saving::writes);
    }

    String policy(String policy) {
        return marked(policy, saving -> saving.writes + " " + saving.codec);
    }

    /** For a load, which costs the same in every write mode. */
    String codecOfPolicy(String policy) {
        return codec(policy.substring(policy.indexOf(' ') + 1));
    }

    private String marked(String name, Function<Saving, String> nameOf) {
        ServerFacts server = results.server();
        if (server.syncWrites() == null || server.compression() == null) {
            return name;
        }
        Saving now = new Saving(server.syncWrites(), server.compression());
        Saving advised = new Saving(
                server.syncWrites() != change("sync-writes").isPresent(),
                change("compression")
                        .map(change -> change.to().toLowerCase(Locale.ROOT).equals("lz4") ? "lz4" : "deflate")
                        .orElse(now.codec));
        boolean isNow = nameOf.apply(now).equals(name);
        boolean isAdvised = nameOf.apply(advised).equals(name);
        return isNow || isAdvised ? name + " (" + words(isNow, isAdvised) + ")" : name;
    }

    private Optional<Advice.Change> change(String id) {
        return results.advice().stream()
                .filter(advice -> advice.id().equals(id))
                .flatMap(advice -> Stream.ofNullable(advice.change()))
                .findFirst();
    }

    private static String words(boolean now, boolean advised) {
        return now && advised ? "now, and advised" : now ? "now" : "advised";
    }
}
