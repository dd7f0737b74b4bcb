package chunklab.tune.server;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.ServerFacts.Fact;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A {@link Server} as a report gives it. Of a server that is unknown, no setting is claimed. */
public record Facts(Server server) {
    /** {@code runs} are its pregenerations, oldest first. */
    public ServerFacts all(List<ObservedRun> runs) {
        return new ServerFacts(
                ifKnown(server.kind().value().toString()),
                server.version().name().orElse(null),
                ifKnown(server.workers().value()),
                server.savesAsLinear() ? null : ifKnown(compression()),
                server.savesAsLinear() ? null : ifKnown(server.syncWrites().value()),
                server.cores().value(),
                ifKnown(server.ioThreads().value()),
                hasTickThreads() ? server.tickThreads().value() : null,
                ifKnown(server.inFlight().value()),
                ifKnown(server.viewDistance().value()),
                ObservedRates.nearest(
                                ObservedRates.byPool(runs), server.workers().value())
                        .map(ObservedRun::rate)
                        .orElse(null),
                evidence());
    }

    public String sentence() {
        String cores = Numbers.count(server.cores().value(), "core");
        if (!server.isKnown()) {
            return "Server: unknown (give --server), game " + version() + ", " + cores + ".";
        }
        return "Server: " + server.kind().value().title + " " + version() + " ("
                + server.kind().source() + "), " + cores + ", "
                + Numbers.count(server.workers().value(), "worker") + ", "
                + (hasTickThreads() ? Numbers.count(server.tickThreads().value(), "tick thread") + ", " : "")
                + (server.savesAsLinear() ? "Linear format" : compression() + ", sync " + sync()) + ".";
    }

    private List<Fact> evidence() {
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Server", server.kind().value().title, server.kind().source()),
                new Fact("Game", server.version().toString(), server.version().source().words),
                number("Cores", server.cores())));
        if (server.isKnown()) {
            facts.add(number("Workers", server.workers()));
            facts.add(number("IO threads", server.ioThreads()));
            if (hasTickThreads()) {
                facts.add(number("Tick threads", server.tickThreads()));
            }
            facts.add(new Fact(
                    "Scheduler",
                    server.scheduler().value().id(),
                    server.scheduler().source()));
            facts.add(number("Chunky in flight", server.inFlight()));
            if (!server.savesAsLinear()) {
                facts.add(new Fact(
                        "Compression", compression(), server.compression().source()));
                facts.add(new Fact(
                        "Synchronous writes", sync(), server.syncWrites().source()));
            }
            facts.add(number("View distance", server.viewDistance()));
            server.heapGiB()
                    .ifPresent(
                            heap -> facts.add(new Fact("Heap", Numbers.number(heap.value()) + " GiB", heap.source())));
        }
        return facts;
    }

    private static Fact number(String name, Dial<Integer> dial) {
        return new Fact(name, dial.value().toString(), dial.source());
    }

    private String version() {
        return server.version() + (server.version().source() == GameVersion.Source.ASSUMED ? " assumed" : "");
    }

    private boolean hasTickThreads() {
        return server.tickThreads().value() > 0;
    }

    private String compression() {
        return server.compression().value().name().toLowerCase(Locale.ROOT);
    }

    private String sync() {
        return server.syncWrites().value() ? "on" : "off";
    }

    private <T> @Nullable T ifKnown(T value) {
        return server.isKnown() ? value : null;
    }
}
