"""What training any model needs: papers, labels and settings. There is no Django in here."""
