<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp"
    android:height="24dp"
    android:viewportWidth="24"
    android:viewportHeight="24">
    <path
        android:pathData="M4,6H20M9,6V3H15V6M6,6L7,21H17L18,6M10,10V17M14,10V17"
        android:strokeWidth="2"
        android:strokeColor="#FF444444" />
</vector>
