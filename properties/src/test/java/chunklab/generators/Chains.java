package chunklab.generators;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

/** Action chains whose actions are values, so that a shrunk chain prints as the calls that it made. */
public final class Chains {
    public interface Player<S, M> {
        void play(S state, M move) throws IOException;
    }

    private Chains() {}

    /** {@code start} is asked when the chain is run, so a property can first make the state from its other parameters. */
    public static <S, M> Arbitrary<ActionChain<S>> of(
            Supplier<S> start, int length, Arbitrary<M> moves, Player<S, M> player) {
        Arbitrary<Transformer<S>> transformers = moves.map(move -> Transformer.mutate(move.toString(), state -> {
            try {
                player.play(state, move);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }));
        Action.Independent<S> action = () -> transformers;
        return ActionChain.startWith(start).withAction(action).withMaxTransformations(length);
    }
}
