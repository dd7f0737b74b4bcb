package chunklab.tune.advice;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.LZ4;

import chunklab.region.Compression;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.WorldSample;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Locale;

/** Words for the plan's compression: what it gains in time against what it costs in space. */
record CompressionAdvice(Room room, Plan advised, WorldSample world, String rateCheck) {
    private static final String LZ4_CATCHES =
            "LZ4 applies only to chunks written afterwards, and versions before 1.20.5 and some map tools cannot read it.";

    List<Advice> all() {
        Server server = room.server();
        Compression wanted = advised.compression();
        return Wording.advice(
                "compression",
                "Compression",
                answer(server),
                server.compression().to(wanted),
                room.confidence(advised.with(DEFLATE)),
                List.of(
                        new Reason(
                                Basis.MEASURED,
                                (saving().onWorkers(advised)
                                                ? "At compressing, which this server's workers do, "
                                                : "At saving, ")
                                        + saving().lz4(advised).words("LZ4", "deflate") + "."),
                        room.measured(advised.with(DEFLATE)),
                        new Reason(
                                Basis.ASSUMED,
                                "Disk space is given up only for " + Numbers.percent(Planner.WORTH_A_PRICE - 1)
                                        + " more chunks a second. " + LZ4_CATCHES)),
                wanted == LZ4 && server.compression().value() != LZ4
                        ? rateCheck
                        : "inspect counts the world's chunks by compression; new ones should have "
                                + Saving.codec(wanted) + ".");
    }

    private String answer(Server server) {
        Compression now = server.compression().value();
        Compression wanted = advised.compression();
        if (wanted != now) {
            return wanted == LZ4
                    ? "Use LZ4. " + room.without(advised.with(DEFLATE)) + " It would " + space(now, LZ4) + "."
                    : "Use deflate: it takes " + load() + ", and would " + space(now, DEFLATE) + ".";
        }
        String trade = "LZ4 would take " + share(LZ4) + ", but " + space(DEFLATE, LZ4) + ".";
        if (!server.isKnown()) {
            return "On this machine deflate takes " + load() + ". " + trade;
        }
        if (!server.compression().canBe(LZ4)) {
            return "Compression stays " + now.name().toLowerCase(Locale.ROOT) + ": "
                    + (server.version().isAtLeast("1.20.5")
                            ? "this server is not known to have a setting for LZ4."
                            : "a game before 1.20.5 cannot read LZ4.");
        }
        if (server.ranOutOfDisk()) {
            return "Keep deflate: the disk has been full, and LZ4 would " + space(DEFLATE, LZ4) + ".";
        }
        return now == DEFLATE
                ? "Keep deflate: it takes " + load() + ". " + trade
                : "Keep " + (now == LZ4 ? "LZ4" : "this compression") + ": deflate might hold generation back.";
    }

    private String load() {
        return share(DEFLATE) + " of a core at " + Wording.rate(presentRate());
    }

    private double presentRate() {
        return room.forecast().rate(room.forecast().present());
    }

    /** At the present rate, as in the table of compressions. */
    private String share(Compression compression) {
        return Numbers.share(presentRate() * saving().seconds(compression));
    }

    private String space(Compression from, Compression to) {
        WorldSample.Size before = world.size(Saving.codec(from));
        WorldSample.Size after = world.size(Saving.codec(to));
        return "make the world " + Numbers.larger(after.worldBytes() / before.worldBytes())
                + (before.backupBytes() == null || after.backupBytes() == null
                        ? ""
                        : " and its backup " + Numbers.larger(after.backupBytes() / before.backupBytes()));
    }

    private Saving saving() {
        return room.forecast().saving();
    }
}
