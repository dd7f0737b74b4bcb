package chunklab.conform;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Speaks the protocol to a driver for one examination, waits as long as each request deserves, and keeps the record. */
final class Conversation {
    private static final int LONGEST_ANSWER_TOLD = 100;

    final List<Exchange> exchanges = new ArrayList<>();

    /** All the bytes that the driver has been given, any of which it may have to move for one request. */
    long bytes;

    private final Driver driver;
    private final Patience patience;
    private final Path workspace;
    private int unflushed;

    Conversation(Driver driver, Patience patience, Path workspace) {
        this.driver = driver;
        this.patience = patience;
        this.workspace = workspace;
    }

    static Set<Claim> hello(Driver driver, Patience patience) throws DriverLost {
        String answer = driver.ask("hello", patience.forHello()).replace("\uFEFF", "");
        List<String> words = List.of(answer.strip().split("\\s+", -1));
        if (!words.get(0).equals("ok")) {
            throw isRefusal(answer)
                    ? new DriverLost(Symptom.NONSENSE, "refused: " + Complaint.quote(answer))
                    : DriverLost.nonsense(answer);
        }
        Set<Claim> claims = EnumSet.noneOf(Claim.class);
        for (String word : words.subList(1, words.size())) {
            // To pass over a misspelt promise would leave it unchecked.
            claims.add(Stream.of(Claim.values())
                    .filter(claim -> claim.word().equals(word))
                    .findFirst()
                    .orElseThrow(() -> new DriverLost(
                            Symptom.NONSENSE,
                            "claimed " + Complaint.quote(word)
                                    + ", which is not write, delete, kill-safe or durable")));
        }
        return claims;
    }

    static boolean isRefusal(String answer) {
        return answer.equals("error") || answer.startsWith("error ");
    }

    String ask(DriverRequest request, String words) throws DriverLost {
        weigh(request);
        int changes = unflushed;
        unflushed = request instanceof DriverRequest.Flush ? 0 : unflushed;
        exchanges.add(new Exchange(request, words, "no answer", false));
        String line = Exchange.line(request, words, workspace);
        long start = System.nanoTime();
        try {
            String answer = driver.ask(line, patience.forWork(bytes, changes)).strip();
            patience.answered(Duration.ofNanos(System.nanoTime() - start), bytes, changes);
            exchanges.set(exchanges.size() - 1, new Exchange(request, words, shortened(answer), !isRefusal(answer)));
            return answer;
        } catch (DriverLost lost) {
            if (lost.symptom == Symptom.HANG) {
                patience.hung();
            }
            throw lost;
        }
    }

    private void weigh(DriverRequest request) {
        if (request instanceof DriverRequest.Write write) {
            bytes += write.content().nbt.length;
        } else if (request instanceof DriverRequest.Open open && open.files() != null) {
            bytes += open.files().bytes();
        }
        unflushed += request.changes() ? 1 : 0;
    }

    private static String shortened(String answer) {
        return answer.length() > LONGEST_ANSWER_TOLD ? answer.substring(0, LONGEST_ANSWER_TOLD) + "..." : answer;
    }

    String lastWords() {
        return exchanges.get(exchanges.size() - 1).words();
    }

    /** Puts a name in the place of the NBT that was last given. */
    void tellAnswerAs(String name) {
        Exchange last = exchanges.remove(exchanges.size() - 1);
        exchanges.add(new Exchange(last.request(), last.words(), "ok, " + name, true));
    }
}
