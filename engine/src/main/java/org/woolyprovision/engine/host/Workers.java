package org.woolyprovision.engine.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does one piece of work for each of many hosts, a bounded number at a time. */
public final class Workers implements AutoCloseable {
    private final ExecutorService pool;
    private final int count;

    public Workers(int count) {
        this.count = count;
        pool = Executors.newFixedThreadPool(count, work -> {
            Thread thread = new Thread(work, "worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Waits for all of them even when one throws, so that no host is cut off in the middle of a change. */
    public <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        return map(inputs, count, work);
    }

    /** As {@link #map(List, Function)}, begun in order, and no more than {@code most} at a time. Below 1 it is no limit. */
    public <T, R> List<R> map(List<T> inputs, int most, Function<T, R> work) {
        if (inputs.size() == 1) {
            return List.of(work.apply(inputs.get(0)));
        }
        List<FutureTask<R>> jobs = inputs.stream()
                .map(input -> new FutureTask<>(() -> work.apply(input)))
                .toList();
        AtomicInteger next = new AtomicInteger();
        Callable<Object> worker = Executors.callable(() -> {
            for (int job = next.getAndIncrement(); job < jobs.size(); job = next.getAndIncrement()) {
                jobs.get(job).run();
            }
        });
        try {
            pool.invokeAll(
                    Collections.nCopies(Math.min(jobs.size(), most < 1 ? count : Math.min(most, count)), worker));
            List<R> results = new ArrayList<>();
            for (Future<R> job : jobs) {
                results.add(job.get());
            }
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            next.set(jobs.size());
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the run was interrupted", e);
        }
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
