package chunklab.tune.advice;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.LZ4;
import static chunklab.tune.advice.Wording.rate;

import chunklab.region.Compression;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.WorldSample;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Words for the plan's compression, and for whether it syncs.
 *
 * @param rateCheck how to see that the whole plan reaches its rate
 */
record StorageAdvice(
        Server server,
        Forecast forecast,
        Plan advised,
        WorldSample world,
        List<CrashVerdict> crashes,
        String rateCheck) {
    private static final String LZ4_CATCHES =
            "LZ4 applies only to chunks written afterwards, and versions before 1.20.5 and some map tools cannot read it.";

    List<Advice> all() {
        return server.savesAsLinear()
                ? List.of()
                : Stream.concat(compression().stream(), syncWrites().stream()).toList();
    }

    private SavingChoice choice() {
        return new SavingChoice(server, forecast);
    }

    private List<Advice> compression() {
        Compression now = server.compression().value();
        Compression wanted = advised.compression();
        String growth = Numbers.change(world.growth(Saving.codec(now), Saving.codec(wanted == now ? LZ4 : wanted)));
        String answer;
        if (wanted != now) {
            answer = (wanted == LZ4
                            ? "Use LZ4. " + without(advised.with(DEFLATE))
                            : "Use deflate: it does not hold generation back.")
                    + " New chunks change in size by " + growth + ".";
        } else if (!server.isKnown()) {
            answer = "On this machine deflate " + keepsUp(advised) + ", and LZ4 would change a chunk's size by "
                    + growth + ".";
        } else if (!server.compression().canBe(LZ4)) {
            answer = "Compression stays " + now.name().toLowerCase(Locale.ROOT) + ": "
                    + (server.version().isAtLeast("1.20.5")
                            ? "this server has no setting for LZ4."
                            : "a game before 1.20.5 cannot read LZ4.");
        } else if (now == DEFLATE) {
            answer = "Keep deflate: LZ4 would gain too little, and change a chunk's size by " + growth + ".";
        } else {
            answer = "Keep " + (now == LZ4 ? "LZ4" : "this compression") + ": deflate might hold generation back.";
        }
        return Wording.advice(
                "compression",
                "Compression",
                answer,
                server.compression().to(wanted),
                confidence(advised.with(DEFLATE)),
                List.of(
                        new Reason(
                                Basis.MEASURED,
                                (server.compressesOnWorkers()
                                                ? "At compressing, which this server's workers do, "
                                                : "At saving, ")
                                        + forecast.saving().lz4(advised).words("LZ4", "deflate") + "."),
                        load(advised.with(DEFLATE)),
                        new Reason(Basis.ASSUMED, LZ4_CATCHES)),
                wanted == LZ4 && now != LZ4
                        ? rateCheck
                        : "inspect counts the world's chunks by compression; new ones should have "
                                + Saving.codec(wanted) + ".");
    }

    private List<Advice> syncWrites() {
        boolean now = server.syncWrites().value();
        boolean wanted = advised.sync();
        String answer;
        if (!server.isKnown()) {
            answer = "With synchronous writes, this disk " + keepsUp(advised.withSync(true)) + ".";
        } else if (!server.syncWrites().canBe(!now)) {
            answer = "A game before 1.16 has no setting for synchronous writes.";
        } else if (!now && !server.syncsByDefault()) {
            answer =
                    "Leave synchronous writes off, as is this server's default, and keep a backup: a power cut can damage any chunk.";
        } else if (wanted) {
            answer = (now ? "Keep" : "Turn") + " synchronous writes on: "
                    + (choice().hasRoom(advised) ? "this disk keeps up" : "going without would gain too little")
                    + ", and without them a power cut can damage any chunk.";
        } else {
            answer = now
                    ? "Turn synchronous writes off while you pregenerate. " + without(advised.withSync(true))
                            + " Keep a backup: a power cut can then damage any chunk."
                    : "Leave synchronous writes off while you pregenerate, and keep a backup: this disk might not keep up with them.";
        }
        return Wording.advice(
                "sync-writes",
                "Synchronous writes",
                answer,
                server.syncWrites().to(wanted),
                confidence(advised.withSync(true)),
                Stream.concat(
                                Stream.of(
                                        new Reason(
                                                Basis.MEASURED,
                                                "On the scratch disk, "
                                                        + forecast.saving()
                                                                .unsynced(advised)
                                                                .words("a save without sync", "one with it")
                                                        + "."),
                                        load(advised.withSync(true)),
                                        new Reason(Basis.SIMULATED, "With sync, " + verdict("sync") + "."),
                                        new Reason(Basis.SIMULATED, "Without, " + verdict("unsynced") + "."),
                                        new Reason(Basis.ASSUMED, CrashVerdict.LIMITS)),
                                howToSyncAnyway())
                        .toList(),
                now && !wanted
                        ? rateCheck
                        : wanted
                                ? "Chunky's Rate should be no lower with them. If it is, go without while you pregenerate."
                                : "After a crash or a power cut, run inspect on the world.");
    }

    private Stream<Reason> howToSyncAnyway() {
        return server.syncWrites().to(true).stream()
                .filter(change -> !advised.sync())
                .map(change -> new Reason(
                        Basis.ASSUMED,
                        "To have them all the same, put " + change.line() + " in " + change.where() + "."));
    }

    private String keepsUp(Plan plan) {
        return choice().hasRoom(plan) ? "keeps up with generation" : "may hold generation back";
    }

    private String without(Plan lesser) {
        return "Without that it may stop at " + rate(forecast.rate(lesser)) + ".";
    }

    private Reason load(Plan plan) {
        return new Reason(
                Basis.MEASURED,
                "With " + Saving.codec(plan.compression()) + (plan.sync() ? " and sync" : " and no sync")
                        + (server.compressesOnWorkers()
                                ? ", one IO thread writes what the workers have compressed at "
                                : ", one IO thread saves ")
                        + rate(forecast.saving().lane(plan).perSecond()) + ".");
    }

    private String confidence(Plan careful) {
        if (choice().hasRoom(careful)) {
            return "Sure: saving was measured at over twice the top of the forecast for generation.";
        }
        return 2 * forecast.saved(careful) <= forecast.generation(careful).rate()
                ? "Sure: saving was measured at under half the forecast for generation."
                : "Close: saving was measured within twofold of the forecast for generation.";
    }

    private String verdict(String writes) {
        return crashes.stream()
                .filter(one -> one.writes().equals(writes))
                .findFirst()
                .orElseThrow()
                .summary();
    }
}
