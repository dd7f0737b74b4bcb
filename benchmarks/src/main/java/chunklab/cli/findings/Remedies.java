package chunklab.cli.findings;

import chunklab.region.Compression;
import chunklab.region.Fault;
import chunklab.reports.records.Remedy;
import chunklab.reports.text.Shell;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The commands that mend the world at this path. */
public record Remedies(Path world) {
    public Remedy of(Fault fault) {
        return remedy(
                Cause.of(fault),
                switch (fault) {
                    case BAD_ENTRY, WRONG_SLOT, SHARED_SECTOR, WIPED_HEADER -> command("repair", "");
                    default -> fault.mayBeSound() ? "" : command("repair", " --from BACKUP");
                });
    }

    public Map<String, Remedy> byCode() {
        Map<String, Remedy> all = new HashMap<>();
        for (Fault fault : Fault.values()) {
            all.put(Cause.of(fault).code(), of(fault));
        }
        for (Compression compression : Compression.values()) {
            Cause cause = Cause.ofIrregular(compression);
            all.put(cause.code(), remedy(cause, command("optimize", " --recreate")));
        }
        return all;
    }

    private static Remedy remedy(Cause cause, String command) {
        return new Remedy(cause.problem(), cause.next(), command);
    }

    private String command(String name, String flags) {
        return "java -jar chunklab.jar " + name + " "
                + Shell.word(world.toAbsolutePath().normalize().toString()) + flags;
    }
}
