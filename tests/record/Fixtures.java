package fixture;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** Classes for the recorder's tests, whose protocols the tests state independently. */
public class Fixtures {
    public static class Door {
        private boolean open;

        public void open() { require(!open); open = true; }
        public void close() { require(open); open = false; }
        public void pass(int people) { require(open && people == 2); }
        public boolean isOpen() { return open; }
        public void paint() { throw new UnsupportedOperationException(); }
    }

    public static class Shelf {
        private final Deque<Object> items = new ArrayDeque<>();
        private int next;

        public Shelf(Collection<Object> first) { items.addAll(first); }
        public void put(Object item) { items.push(item); }
        public Object take() { return items.pop(); }
        public Object top() { return items.peek(); }
        public int depth() { return items.size() - 1; }
        public Object sentinel() { return -1; }
        public int getNext() { return next++; }
    }

    public static class Overloads {
        private boolean on;

        public void write(int value) {}
        public void write(String value) {}
        public void set() { on = true; }
        public void set(int value) { on = false; }
        public void use() { require(on); }
        public void use(int value) { require(!on); }
        public boolean isOn() { return on; }
    }

    public interface Listener { void heard(String news); }

    public abstract static class Task {
        protected abstract long work(double load, int[] parts);
    }

    public enum Mode { FAST, SAFE }

    public static final class Ticket {
        private Ticket() {}
    }

    public static class Desk {
        private final Set<Object> known = new HashSet<>();

        private Desk() {}
        public static Desk named(String name) { require(name.equals("front desk.1")); return new Desk(); }
        public static Desk staffed(int clerks) { require(clerks == 3); return new Desk(); }
        public Ticket issue() { Ticket ticket = new Ticket(); known.add(ticket); return ticket; }
        public void redeem(Ticket ticket) { require(known.remove(ticket)); }
        public void subscribe(Listener listener) { listener.heard("hello"); known.add(listener); }
        public void unsubscribe(Listener listener) { require(known.remove(listener)); }
        public void perform(Task task, Mode mode) { task.work(mode.ordinal(), null); }
        public void load(InputStream saved) { require(saved == null); }
        public void login(String password) { require(password.equals("sesame")); }
    }

    public static class Singleton {
        private static final Singleton INSTANCE = new Singleton();
        private boolean started;

        private Singleton() {}
        public static Singleton get() { return INSTANCE; }
        public void start() { require(!started); started = true; }
        public boolean isStarted() { return started; }
    }

    /** It opens only after a sequence that short random runs rarely make. */
    public static class Safe {
        private int turns;

        public void turn() { turns = Math.min(turns + 1, 3); }
        public void reset() { turns = 0; }
        public void open() { require(turns == 3); }
    }

    /** It acts only on the folder and the loopback port that its test gives it. */
    public static class Intruder {
        private final Path folder;
        private final int port;

        public Intruder(String folder, int port) { this.folder = Path.of(folder); this.port = port; }
        public void write() throws IOException { Files.writeString(folder.resolve("written"), "x"); }
        public void read() throws IOException { Files.readString(folder.resolve("private")); }
        public void connect() throws IOException {
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 200);
            }
        }
        public void scribble() throws IOException { Files.writeString(Path.of("note"), "x"); }
        public void amendClassPath() throws Exception { Files.writeString(home().resolve("written"), "x"); }
    }

    public static class Unruly {
        private static final List<byte[]> HOARD = new ArrayList<>();
        private static volatile boolean forever = true;

        public void spin() { while (forever) {} }
        public void sleep() throws InterruptedException { Thread.sleep(Long.MAX_VALUE); }
        public synchronized void await() throws InterruptedException { wait(); }
        public void ignore() { new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); }
        public void exit() { System.exit(3); }
        public void halt() { Runtime.getRuntime().halt(0); }
        public void hoard() { while (forever) HOARD.add(new byte[16 << 20]); }
        public void chatter() throws IOException {
            System.out.println("T");
            new FileOutputStream(FileDescriptor.out).write("T\n".getBytes());
            new FileOutputStream(FileDescriptor.err).write(new byte[100_000]);
            System.in.read();
        }
    }

    public static class Patient {
        public void nap() throws InterruptedException { Thread.sleep(3); }
        public void delegate() throws InterruptedException {
            Thread helper = new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(3_000_000));
            helper.start();
            helper.join();
        }
    }

    /** It starts one process that would outlive it, with the marker on its command line. */
    public static class Parent {
        private static Process child;
        private final String marker;

        public Parent(String marker) { this.marker = marker; }
        public boolean spawn() throws Exception {
            if (child == null)
                child = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-Xmx16m",
                                           "-cp", home().toString(), Parent.class.getName(), marker).start();
            return child.isAlive();
        }
        public static void main(String[] arguments) throws InterruptedException { Thread.sleep(120_000); }
    }

    public static class Stillborn {
        public Stillborn() { throw new IllegalStateException(); }
        public void use() {}
    }

    private static void require(boolean condition) {
        if (!condition)
            throw new IllegalStateException();
    }

    private static Path home() throws URISyntaxException {
        return Path.of(Fixtures.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
