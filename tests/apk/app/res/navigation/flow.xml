<navigation xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto" app:startDestination="@+id/first">
  <fragment android:id="@id/first" android:name="org.shop.First">
    <action android:id="@+id/onward" app:destination="@+id/second" />
  </fragment>
  <fragment android:id="@id/second" android:name="org.shop.Second" />
</navigation>
