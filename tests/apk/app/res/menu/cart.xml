<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/m1" android:title="Help" android:showAsAction="always" />
  <item android:id="@+id/m2" android:title="History" />
</menu>
