package chunklab.tune.advice;

import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Words for whether the plan has synchronous writes: what they protect against, and what they cost on this disk. */
record SyncAdvice(Room room, Plan advised, List<CrashVerdict> crashes, String rateCheck) {
    private static final String RISK = "a power cut can damage any chunk";

    List<Advice> all() {
        Server server = room.server();
        boolean now = server.syncWrites().value();
        return Wording.advice(
                "sync-writes",
                "Synchronous writes",
                answer(server),
                server.syncWrites().to(advised.sync()),
                room.confidence(advised.withSync(true)),
                reasons(server),
                advised.sync()
                        ? "Chunky's Rate should be no lower with them. If it is, go without while you pregenerate."
                        : now ? rateCheck : "After a crash or a power cut, run inspect on the world.");
    }

    private String answer(Server server) {
        boolean now = server.syncWrites().value();
        Plan synced = advised.withSync(true);
        if (!server.isKnown()) {
            return "With synchronous writes, this disk " + room.words(synced) + ".";
        }
        if (!server.syncWrites().canBe(!now)) {
            return "A game before 1.16 has no setting for synchronous writes.";
        }
        if (advised.sync()) {
            return (now ? "Keep" : "Turn") + " synchronous writes on: without them " + RISK + ". "
                    + (room.isEnough(synced)
                            ? "They " + cost() + ", and this disk " + room.words(synced) + "."
                            : "They " + cost() + ", and going without is not sure to gain enough.");
        }
        return now
                ? "Turn synchronous writes off while you pregenerate. " + room.without(synced)
                        + " Keep a backup, since " + RISK + ", and turn them on again afterwards."
                : "Leave synchronous writes off while you pregenerate: with them this disk " + room.words(synced)
                        + ". Keep a backup, since " + RISK + "." + afterwards(server);
    }

    /** Where only the larger pool outruns the disk, a server that is not pregenerating can have them. */
    private String afterwards(Server server) {
        return room.isEnough(room.forecast().present().withSync(true))
                ? server.syncWrites().to(true).stream()
                        .map(change -> change.line() + " in " + change.where())
                        .collect(Collectors.joining(
                                ", and ", " With today's settings the disk can afford them, so afterwards put ", "."))
                : "";
    }

    private String cost() {
        Saving saving = room.forecast().saving();
        double extra = saving.lane(advised.withSync(true)).micros()
                - saving.lane(advised.withSync(false)).micros();
        return extra > 0 && saving.unsynced(advised).detectablyMore()
                ? "add " + Numbers.time(extra) + " to the saving of a chunk"
                : "cost no time that could be told from noise";
    }

    private List<Reason> reasons(Server server) {
        List<Reason> reasons = new ArrayList<>(List.of(
                new Reason(
                        Basis.MEASURED,
                        "On the scratch disk, "
                                + room.forecast().saving().unsynced(advised).words("a save without sync", "one with it")
                                + "."),
                room.measured(advised.withSync(true)),
                new Reason(Basis.SIMULATED, "With sync, " + verdict("sync") + "."),
                new Reason(Basis.SIMULATED, "Without, " + verdict("unsynced") + "."),
                new Reason(Basis.ASSUMED, CrashVerdict.LIMITS)));
        if (!advised.sync() && afterwards(server).isEmpty()) {
            server.syncWrites()
                    .to(true)
                    .forEach(change -> reasons.add(new Reason(
                            Basis.ASSUMED,
                            "To have them all the same, put " + change.line() + " in " + change.where() + ".")));
        }
        return reasons;
    }

    private String verdict(String writes) {
        return crashes.stream()
                .filter(one -> one.writes().equals(writes))
                .findFirst()
                .orElseThrow()
                .summary();
    }
}
