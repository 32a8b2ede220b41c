public class Wallet {
    private int cents;

    public int balance() {
        return cents;
    }

    public void add(int amount) {
        cents += amount;
    }

    public boolean spend(int amount) {
        cents -= amount;
        return true;
    }
}
