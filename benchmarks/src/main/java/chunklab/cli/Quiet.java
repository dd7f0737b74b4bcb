package chunklab.cli;

import chunklab.tune.Progress;
import picocli.CommandLine.Option;

/** The {@code --quiet} flag, for a command that shows progress. */
final class Quiet {
    @Option(names = "--quiet", description = "Shows no progress.")
    private boolean quiet;

    Progress filter(Progress shown) {
        return quiet ? (phase, done, total) -> {} : shown;
    }
}
