package org.woolyprovision.engine.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * Keeps tasks apart that work on the same file or fact of one machine under different inventory names, and lets all
 * others run side by side. A task claims what it reads, and holds it until it has made its changes.
 */
final class Claims {
    private final Map<Object, Thread> holders = new HashMap<>();
    private final Map<Thread, List<Object>> held = new HashMap<>();
    private final Map<Thread, Object> awaited = new HashMap<>();

    <T> T during(Supplier<T> task) {
        boolean outermost = enter();
        try {
            return task.get();
        } finally {
            if (outermost) {
                release();
            }
        }
    }

    /**
     * Waits for the task that holds {@code subject}, unless that one is waiting for this one. It then goes on without
     * the claim: the host still refuses a write whose file is no longer what was read. Does nothing outside a task.
     */
    synchronized void claim(Object subject) {
        Thread self = Thread.currentThread();
        List<Object> own = held.get(self);
        if (own == null) {
            return;
        }
        try {
            while (holders.containsKey(subject)) {
                if (leadsTo(subject, self)) {
                    return;
                }
                awaited.put(self, subject);
                wait();
                awaited.remove(self);
            }
            holders.put(subject, self);
            own.add(subject);
        } catch (InterruptedException e) {
            awaited.remove(self);
            self.interrupt();
            throw new TaskFailure("the run was interrupted", e);
        }
    }

    private boolean leadsTo(Object subject, Thread self) {
        Thread holder = holders.get(subject);
        while (holder != null && !holder.equals(self)) {
            Object next = awaited.get(holder);
            holder = next == null ? null : holders.get(next);
        }
        return holder != null;
    }

    private synchronized boolean enter() {
        return held.putIfAbsent(Thread.currentThread(), new ArrayList<>()) == null;
    }

    private synchronized void release() {
        Objects.requireNonNull(held.remove(Thread.currentThread())).forEach(holders::remove);
        notifyAll();
    }
}
