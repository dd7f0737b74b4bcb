package chunklab.conform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** A driver in a process of its own. Nothing that the process does or leaves undone can block the kit. */
final class ProcessDriver implements Driver {
    private static final long POLL_MILLIS = 20;
    private static final long GRACE_MILLIS = 1000;
    private static final int LAST_WORDS = 300;

    private final ProcessFamily family = new ProcessFamily();
    private final Thread onExit = new Thread(this::kill);
    private final Process process;
    private final DriverOutput output;

    /** A write blocks if the driver does not read. */
    private final ExecutorService input = ThreadDriver.oneDaemon("driver's input");

    private boolean answering;

    /** @param tracer puts a program in front of the command, which must end when the command has */
    ProcessDriver(List<String> command, UnaryOperator<List<String>> tracer) throws IOException {
        this.process = new ProcessBuilder(tracer.apply(family.marking(command))).start();
        this.output = new DriverOutput(process);
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    @Override
    public String ask(String request, Duration patience) throws DriverLost {
        answering = false;
        try {
            String unasked = request.equals("hello") ? null : output.nextLine(0);
            if (unasked != null) {
                throw new DriverLost(Symptom.NONSENSE, "had printed one line too many: " + Complaint.quote(unasked));
            }
            input.execute(() -> send(request));
            String answer = await(patience);
            if (answer.length() > DriverOutput.LONGEST_LINE) {
                throw new DriverLost(Symptom.NONSENSE, "printed a line without end: " + Complaint.quote(answer));
            }
            answering = true;
            return answer;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    private void send(String request) {
        try {
            OutputStream in = process.getOutputStream();
            in.write(request.getBytes(UTF_8));
            in.write('\n');
            in.flush();
        } catch (IOException gone) {
            // Whoever waits for the answer finds out why.
        }
    }

    private String await(Duration patience) throws DriverLost, InterruptedException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < patience.toNanos()) {
            boolean ended = output.hasEnded() || !process.isAlive();
            // A child may hold the output open after the driver's death, so its end is not waited for.
            String line = output.nextLine(ended && !output.hasEnded() ? GRACE_MILLIS / 5 : POLL_MILLIS);
            if (line != null) {
                return line;
            } else if (ended) {
                throw death();
            }
        }
        throw DriverLost.hang(patience);
    }

    private DriverLost death() throws InterruptedException {
        String how = process.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS)
                ? "ended with exit code " + process.exitValue()
                : "closed its output";
        output.awaitLastErrors(GRACE_MILLIS / 5);
        String said = errors().strip().replaceAll("\\s+", " ");
        String last = said.length() > LAST_WORDS ? "..." + said.substring(said.length() - LAST_WORDS) : said;
        return new DriverLost(Symptom.DEATH, how + (said.isEmpty() ? "" : ", saying \"" + last + "\""));
    }

    @Override
    public String errors() {
        return output.errors();
    }

    /** A driver that still answers is first given the end of its input, and a moment to end by itself. */
    @Override
    public void close() {
        family.noteDescendantsOf(process);
        input.execute(this::endInput);
        input.shutdown();
        if (answering) {
            awaitExit();
        }
        kill();
        output.close();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook is doing the same.
        }
    }

    private void endInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException gone) {
            // It has ended already.
        }
    }

    /** The head goes last, so that a tracer can finish its record. Its handle, unlike the process, touches no stream. */
    private void kill() {
        family.noteDescendantsOf(process);
        family.kill();
        awaitExit();
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    private void awaitExit() {
        try {
            process.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
