package org.woolyprovision.engine.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does one piece of work for each of many hosts, a bounded number at a time. */
public final class Workers implements AutoCloseable {
    private final ExecutorService pool;

    public Workers(int count) {
        pool = Executors.newFixedThreadPool(count, work -> {
            Thread thread = new Thread(work, "worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Waits for all of them even when one throws, so that no host is cut off in the middle of a change. */
    public <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        if (inputs.size() == 1) {
            return List.of(work.apply(inputs.get(0)));
        }
        List<Callable<R>> calls = new ArrayList<>();
        inputs.forEach(input -> calls.add(() -> work.apply(input)));
        try {
            List<R> results = new ArrayList<>();
            for (Future<R> future : pool.invokeAll(calls)) {
                results.add(future.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the run was interrupted", e);
        }
    }

    /** As {@link #map(List, Function)}, in groups of {@code most} inputs, one after another. Below 1 it is no limit. */
    public <T, R> List<R> map(List<T> inputs, int most, Function<T, R> work) {
        int size = most < 1 ? inputs.size() : Math.min(most, inputs.size());
        List<R> results = new ArrayList<>();
        for (int start = 0; start < inputs.size(); start += size) {
            results.addAll(map(inputs.subList(start, Math.min(inputs.size(), start + size)), work));
        }
        return results;
    }

    public <T> void each(List<T> inputs, Consumer<T> work) {
        map(inputs, input -> {
            work.accept(input);
            return input;
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
