public class Wallet {
    private int cents;

    public int balance() {
        return cents;
    }

    public void add(int amount) {
        cents += amount;
    }

    public boolean spend(int amount) {
        if (amount > cents) {
            return false;
        }
        cents -= amount;
        return true;
    }
}
